package io.tidemark.simulator.fidelity;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.simulator.Disorder;

/** Adds up one strategy's differences from the reference, over the batches of every partition. */
final class StrategyTally {
  private final String name;
  private LagDistribution lag = new LagDistribution();
  private boolean hadWatermark;
  private long late;
  private long extraLate;
  private long missedLate;
  private long wronglyLate;
  private long updates;
  private long advances;
  private long batches;

  StrategyTally(String name) {
    this.name = name;
  }

  /** The marks are those of {@link FidelityMeter}. */
  void addBatch(BatchResult result, byte[] marks, int referenceLate) {
    int agreed = 0;
    for (int i = result.nextLate(0); i >= 0; i = result.nextLate(i + 1)) {
      agreed += (marks[i] & FidelityMeter.LATE) != 0 ? 1 : 0;
      wronglyLate += (marks[i] & FidelityMeter.BEYOND_BOUND) == 0 ? 1 : 0;
    }
    late += result.lateCount();
    extraLate += result.lateCount() - agreed;
    missedLate += referenceLate - agreed;
    updates += result.updates();
    advances += result.advances();
    batches++;
  }

  /** {@code firstReference} is the first watermark that the reference had in this partition. */
  void addLag(long watermark, long reference, long firstReference) {
    if (reference == NO_TIME) {
      return;
    }
    if (watermark != NO_TIME) {
      lag = hadWatermark ? lag : new LagDistribution();
      hadWatermark = true;
      lag.add(Disorder.difference(reference, watermark));
    } else if (!hadWatermark) {
      // Never to have a watermark must not look like having no lag.
      lag.add(Disorder.difference(reference, firstReference));
    }
  }

  StrategyFidelity figures() {
    return new StrategyFidelity(
        name,
        late,
        extraLate,
        missedLate,
        wronglyLate,
        updates,
        advances,
        batches,
        lag.mean(),
        lag.p99(),
        lag.max());
  }
}
