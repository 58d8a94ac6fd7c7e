package io.tidemark.jcstress.gate;

import static io.tidemark.jcstress.gate.Forks.CONTROL;
import static io.tidemark.jcstress.gate.Forks.MANY;
import static io.tidemark.jcstress.gate.Forks.REAL;
import static io.tidemark.jcstress.gate.Forks.fork;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jcstress.gate.Summary.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RunTest {
  private static final List<Check> BOTH = List.of(REAL, CONTROL);

  private Instant now = Instant.EPOCH;
  private Duration roundTime = Duration.ofSeconds(10);
  private int rounds;

  private Summary run(String filter, Run.Sampler sampler) {
    return new Run(Mode.SHORT, BOTH, 2, sampler, () -> now).execute(Pattern.compile(filter));
  }

  private Summary run(IntFunction<List<Fork>> round) {
    return run(
        "",
        (mode, checks) -> {
          assertThat(checks).isEqualTo(BOTH);
          now = now.plus(roundTime);
          return round.apply(++rounds);
        });
  }

  private static List<Fork> round(long realViolations, long controlViolations) {
    return List.of(fork(REAL, MANY, realViolations), fork(CONTROL, MANY, controlViolations));
  }

  @Test
  void aGoodRoundIsTheOnlyOne() {
    assertThat(run(n -> round(0, 1000)).status()).isEqualTo(Status.PASSED);
    assertThat(rounds).isEqualTo(1);
  }

  @Test
  void aForbiddenOutcomeIsNeverTriedAgain() {
    assertThat(run(n -> round(n == 1 ? 1 : 0, 0)).status()).isEqualTo(Status.FAILED);
    assertThat(rounds).isEqualTo(1);
  }

  @Test
  void anUncaughtControlBringsAnotherRoundOfEveryCheck() {
    Summary summary = run(n -> round(0, n == 1 ? 0 : 1000));
    assertThat(summary.status()).isEqualTo(Status.PASSED);
    assertThat(summary.tests())
        .extracting(Summary.Test::samples)
        .containsExactly(2 * MANY, 2 * MANY);
  }

  @Test
  void aControlThatIsNeverCaughtFails() {
    Summary summary = run(n -> round(0, 0));
    assertThat(summary.status()).isEqualTo(Status.FAILED);
    assertThat(summary.problems())
        .singleElement()
        .asString()
        .contains(CONTROL.name(), "not caught");
    assertThat(rounds).isEqualTo(Run.MOST_ROUNDS);
  }

  @Test
  void noRoundStartsThatWouldOverrunTheBudget() {
    roundTime = Mode.SHORT.budget.dividedBy(2).plusSeconds(1);
    assertThat(run(n -> round(0, 0)).status()).isEqualTo(Status.FAILED);
    assertThat(rounds).isEqualTo(1);
  }

  @Test
  void aRoundWithoutResultsFails() {
    assertThat(run(n -> List.of()).problems()).hasSize(2).allMatch(p -> p.endsWith("did not run."));
  }

  @Test
  void whatAFilterLeavesOutIsMissing() {
    Summary summary = run("WatermarkManager", Forks::good);
    assertThat(summary.status()).isEqualTo(Status.FAILED);
    assertThat(summary.problems()).containsExactly(CONTROL.name() + " did not run.");
  }

  @Test
  void aHarnessThatThrowsFails() {
    Summary summary =
        run(
            "",
            (mode, checks) -> {
              throw new IOException("no fork");
            });
    assertThat(summary.status()).isEqualTo(Status.FAILED);
    assertThat(summary.problems()).singleElement().asString().contains("no fork");
  }
}
