package io.tidemark.jcstress.gate;

import static io.tidemark.jcstress.gate.Forks.CONTROL;
import static io.tidemark.jcstress.gate.Forks.MANY;
import static io.tidemark.jcstress.gate.Forks.REAL;
import static io.tidemark.jcstress.gate.Forks.fork;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

class RulingTest {
  private static Ruling judge(Check check, Fork... forks) {
    return Ruling.of(check, Mode.SHORT, List.of(forks));
  }

  /** A result as JCStress gives it, graded by the scenario's own annotations. */
  private static TestResult result(Status status) {
    TestResult result =
        new TestResult(status) {
          @Override
          public String getName() {
            return REAL.scenario().getCanonicalName();
          }
        };
    result.addState("3000", MANY);
    return result;
  }

  @Test
  void acceptableOutcomesPass() {
    Ruling ruling = judge(REAL, Fork.of(REAL, Jit.TIERED, result(Status.NORMAL)));
    assertThat(ruling).isEqualTo(new Ruling(REAL, MANY, 0, null, false));
  }

  @ParameterizedTest(name = "outcome {0}")
  @ValueSource(strings = {"2000", "not listed"})
  void oneForbiddenOutcomeFails(String outcome) {
    TestResult result = result(Status.NORMAL);
    result.addState(outcome, 1);
    Ruling ruling = judge(REAL, Fork.of(REAL, Jit.TIERED, result));
    assertThat(ruling.violations()).isEqualTo(1);
    assertThat(ruling.problem()).contains(REAL.name(), "forbidden outcome", outcome);
    assertThat(ruling.inconclusive()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(value = Status.class, names = "NORMAL", mode = EnumSource.Mode.EXCLUDE)
  void aForkThatWasSkippedOrCrashedFailsEvenBesideAGoodOne(Status status) {
    TestResult result = result(status);
    result.addMessage("the cause");
    for (Check check : List.of(REAL, CONTROL)) {
      Fork good = Forks.good(Mode.SHORT, List.of(check)).get(0);
      Ruling ruling = judge(check, good, Fork.of(check, Jit.TIERED, result));
      assertThat(ruling.problem()).contains("did not finish", status.name(), "the cause");
      assertThat(ruling.inconclusive()).isFalse();
    }
  }

  @Test
  void anotherChecksSamplesDoNotCount() {
    assertThat(judge(REAL, fork(CONTROL, MANY, 1000)).problem()).endsWith("did not run.");
  }

  @Test
  void aBarelySampledCheckFails() {
    long least = Mode.SHORT.leastSamples;
    assertThat(judge(REAL, fork(REAL, least - 1, 0)).problem()).contains("barely sampled");
    assertThat(judge(CONTROL, fork(CONTROL, least - 1, 1000)).problem()).contains("barely sampled");
    assertThat(judge(REAL, fork(REAL, least, 0)).passed()).isTrue();
  }

  @Test
  void aControlMustBeCaughtOften() {
    long least = Ruling.LEAST_CATCHES;
    assertThat(judge(CONTROL, fork(CONTROL, MANY, 0)).problem()).contains("not caught");
    assertThat(judge(CONTROL, fork(CONTROL, MANY, least - 1)).problem()).contains("not caught");
    assertThat(judge(CONTROL, fork(CONTROL, MANY, least)).passed()).isTrue();
  }

  @Test
  void theLongFormNeedsSamplesInEveryJitMode() {
    List<Fork> forks = new ArrayList<>(Forks.good(Mode.LONG, List.of(REAL)));
    assertThat(Ruling.of(REAL, Mode.LONG, forks).passed()).isTrue();
    forks.removeIf(fork -> fork.jit() == Jit.C1);
    assertThat(Ruling.of(REAL, Mode.LONG, forks).problem()).contains("did not run under C1");
    forks.add(fork(REAL, Jit.C1, 1, 0));
    assertThat(Ruling.of(REAL, Mode.LONG, forks).problem()).contains("barely sampled under C1");
  }
}
