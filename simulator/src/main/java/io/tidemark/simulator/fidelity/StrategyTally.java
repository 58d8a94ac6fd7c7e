package io.tidemark.simulator.fidelity;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Distribution;

/** Adds up one strategy's differences from the reference, over the batches of every partition. */
final class StrategyTally {
  private final String name;
  private Distribution lag = new Distribution();
  private long greatestLag;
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
      lag = hadWatermark ? lag : new Distribution();
      hadWatermark = true;
      countLag(Disorder.difference(reference, watermark));
    } else if (!hadWatermark) {
      // Never to have a watermark must not look like having no lag.
      countLag(Disorder.difference(reference, firstReference));
    }
  }

  private void countLag(long millis) {
    greatestLag = lag.total() == 0 ? millis : Math.max(greatestLag, millis);
    lag.add(millis, 1);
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
        lag.sum() / (double) Math.max(1, lag.total()),
        lag.total() == 0 ? 0 : lag.percentiles().get(99),
        greatestLag);
  }
}
