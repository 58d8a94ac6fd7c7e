package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;

/**
 * {@code epoch}: judges every record against W as the batch found it, and updates at most once in
 * an epoch of clock time. Its fault: W lags, so records that the reference finds late pass.
 */
final class EpochStrategy implements BatchStrategy {
  private static final long[] NO_RECORDS = {};

  private final WatermarkManager manager;
  private final BatchScanner scanner;
  private final long epochMillis;
  private long pendingTime = NO_TIME;
  private boolean hasUpdated;
  private long clockAtUpdate;

  EpochStrategy(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.scanner = new BatchScanner(manager, settings);
    this.epochMillis = settings.epochMillis();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    scanner.begin(times, offset, length, result);
    long now = manager.now();
    long futureLimit = manager.futureLimit(now);
    long max = scanner.max(times, offset, offset + length, futureLimit);
    scanner.judgeAll(times, offset, offset + length, max, futureLimit, result);
    pendingTime = Math.max(pendingTime, max);
    endBatch(!hasUpdated || now > EventTime.plus(clockAtUpdate, epochMillis), now, result);
  }

  @Override
  public void flush(BatchResult result) {
    scanner.begin(NO_RECORDS, 0, 0, result);
    endBatch(true, manager.now(), result);
  }

  private void endBatch(boolean epochOver, long now, BatchResult result) {
    if (!epochOver || pendingTime == NO_TIME) {
      scanner.end(0, 0, result);
      return;
    }
    // The time passed the future guard in its own batch; a clock set back since must not undo that.
    boolean moved = manager.update(pendingTime, Long.MAX_VALUE);
    pendingTime = NO_TIME;
    hasUpdated = true;
    clockAtUpdate = now;
    scanner.end(1, moved ? 1 : 0, result);
  }

  @Override
  public long[] saveState() {
    return new long[] {pendingTime, hasUpdated ? 1 : 0, clockAtUpdate};
  }

  @Override
  public void restoreState(long[] state) {
    if (state.length != 3) {
      throw new IllegalArgumentException("the state of epoch has 3 values, not " + state.length);
    }
    pendingTime = state[0];
    hasUpdated = state[1] != 0;
    clockAtUpdate = state[2];
  }
}
