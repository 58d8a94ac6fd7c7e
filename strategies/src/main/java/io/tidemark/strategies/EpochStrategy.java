package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.KernelStrategy;

/**
 * {@code epoch}: judges every record against W as the batch found it, and updates at most once in
 * an epoch of clock time. Its fault: W lags, so records that the reference finds late pass.
 */
final class EpochStrategy extends KernelStrategy {
  private final long epochMillis;
  private long pendingTime = NO_TIME;
  private boolean hasUpdated;
  private long clockAtUpdate;

  EpochStrategy(WatermarkManager manager, StrategySettings settings) {
    super(manager, settings.kernel());
    this.epochMillis = settings.epochMillis();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    begin(times, offset, length, result);
    long now = readClock();
    long max = max(times, offset, offset + length);
    judgeAll(times, offset, offset + length, max, result);
    pendingTime = Math.max(pendingTime, max);
    if (!hasUpdated || now > EventTime.plus(clockAtUpdate, epochMillis)) {
      endEpoch(now);
    }
    end(result);
  }

  @Override
  public void flush(BatchResult result) {
    begin(0, result);
    endEpoch(readClock());
    end(result);
  }

  private void endEpoch(long now) {
    if (pendingTime != NO_TIME) {
      update(pendingTime);
      pendingTime = NO_TIME;
      hasUpdated = true;
      clockAtUpdate = now;
    }
  }

  @Override
  public long[] saveState() {
    return SavedState.of(manager.config(), pendingTime, hasUpdated ? 1 : 0, clockAtUpdate);
  }

  @Override
  public void restoreState(long[] saved) {
    long[] state = SavedState.values(manager.config(), saved);
    if (state.length != 3) {
      throw new IllegalArgumentException("the state of epoch has 3 values, not " + state.length);
    }
    pendingTime = state[0];
    hasUpdated = state[1] != 0;
    clockAtUpdate = state[2];
  }
}
