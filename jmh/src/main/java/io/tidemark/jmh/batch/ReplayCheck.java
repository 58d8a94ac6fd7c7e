package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.util.Map;

/** What a subject must report before its time counts. */
final class ReplayCheck {
  private ReplayCheck() {}

  /**
   * Returns the late records that the replay finds for the subject on a stream of whole batches.
   *
   * @throws IllegalStateException if a peer differs from its model, or exact from the reference
   */
  static long expectedLate(
      String name,
      StrategySettings settings,
      EventStream stream,
      int batchSize,
      WatermarkConfig config) {
    if (name.equals(Subjects.FLOOR)) {
      return 0;
    }
    StrategyFactory subject = Subjects.forReplay(name, settings);
    if (Subjects.isPeer(name)) {
      requireSameVerdicts(name, subject, Subjects.modelOf(name), stream, batchSize, config);
    }
    StrategyFidelity found =
        FidelityMeter.measure(stream.records(), config, batchSize, Map.of(name, subject))
            .strategy(name);
    if (name.equals(Strategies.EXACT) && found.extraLate() + found.missedLate() > 0) {
      throw new IllegalStateException("exact differs from the reference: " + found);
    }
    return found.late();
  }

  static void requireSameVerdicts(
      String name,
      StrategyFactory subject,
      StrategyFactory model,
      EventStream stream,
      int batchSize,
      WatermarkConfig config) {
    BatchStrategy real = subject.create(new WatermarkManager(0, config));
    BatchStrategy modelled = model.create(new WatermarkManager(0, config));
    BatchResult actual = new BatchResult();
    BatchResult expected = new BatchResult();
    for (int from = 0; from < stream.size(); from += batchSize) {
      real.process(stream.times(), from, batchSize, actual);
      modelled.process(stream.times(), from, batchSize, expected);
      for (int i = 0; i < batchSize; i++) {
        if (actual.isLate(i) != expected.isLate(i)) {
          throw new IllegalStateException(name + " differs from its model at record " + (from + i));
        }
      }
    }
  }
}
