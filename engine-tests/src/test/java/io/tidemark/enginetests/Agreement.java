package io.tidemark.enginetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/** Trials on which a real engine and the command agree, and proof that this means something. */
final class Agreement {
  private final Predictor predictor;
  private final Map<Trial, Outcome> real = new LinkedHashMap<>();

  private Agreement(Predictor predictor) {
    this.predictor = predictor;
  }

  /**
   * Asserts that the command predicts each outcome, that records are both dropped and kept, and
   * that a bound 1 ms longer or shorter would have been caught.
   */
  static Agreement assertAgreement(RealEngine engine, List<Trial> trials, Path folder)
      throws Exception {
    Agreement agreement = new Agreement(new Predictor(engine, folder));
    for (Trial trial : trials) {
      agreement.assertPredicts(trial, engine.run(trial));
    }
    agreement.assertDropsSomeAndKeepsSome();
    return agreement.assertNoticesOneMillisecondOf("bound", Setup::bound, Setup::withBound);
  }

  /** Asserts that, with the setting off by one either way, the command drops other records. */
  Agreement assertNoticesOneMillisecondOf(
      String name, ToLongFunction<Setup> setting, BiFunction<Setup, Long, Setup> change)
      throws IOException {
    for (long error : new long[] {-1, 1}) {
      assertThat(notices(error, setting, change))
          .as("some trial tells a %s that is off by %+d ms", name, error)
          .isTrue();
    }
    return this;
  }

  private boolean notices(
      long error, ToLongFunction<Setup> setting, BiFunction<Setup, Long, Setup> change)
      throws IOException {
    for (Map.Entry<Trial, Outcome> entry : real.entrySet()) {
      Trial trial = entry.getKey();
      long millis = setting.applyAsLong(trial.job());
      // 0 turns some settings off, which is more than an error of 1 ms.
      if (millis > 1) {
        Outcome wrong = predictor.predict(trial.with(change.apply(trial.job(), millis + error)));
        if (!wrong.droppedLines().equals(entry.getValue().droppedLines())) {
          return true;
        }
      }
    }
    return false;
  }

  private void assertPredicts(Trial trial, Outcome outcome) throws IOException {
    Outcome predicted = predictor.predict(trial);
    assertThat(predicted.droppedLines())
        .as("dropped lines of %s", trial)
        .containsExactlyElementsOf(outcome.droppedLines());
    assertThat(predicted.partlyDropped())
        .as("partly dropped records of %s", trial)
        .isEqualTo(outcome.partlyDropped());
    if (outcome.closed().isPresent()) {
      assertThat(predicted.closed()).as("windows of %s", trial).isEqualTo(outcome.closed());
    }
    real.put(trial, outcome);
  }

  private void assertDropsSomeAndKeepsSome() {
    long records = real.keySet().stream().mapToLong(s -> s.trace().events().size()).sum();
    long dropped = real.values().stream().mapToLong(o -> o.droppedLines().size()).sum();
    long partlyDropped = real.values().stream().mapToLong(Outcome::partlyDropped).sum();
    assertThat(dropped).as("dropped records").isPositive();
    assertThat(dropped + partlyDropped).as("records that lost a window").isLessThan(records);
    if (real.keySet().stream()
        .anyMatch(
            s ->
                s.job().windows() != null
                    && s.job().windows().kind() == WindowShape.Kind.HOPPING)) {
      assertThat(partlyDropped).as("partly dropped records").isPositive();
    }
  }
}
