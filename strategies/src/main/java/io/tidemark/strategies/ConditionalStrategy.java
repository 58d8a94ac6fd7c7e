package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.KernelStrategy;

/**
 * {@code conditional}: updates only for a time more than a threshold past that of its last update,
 * and judges each record in order. Its fault: W steps at other records than the reference's does,
 * so verdicts close to the bound differ either way.
 */
final class ConditionalStrategy extends KernelStrategy {
  private final long threshold;
  private long timeAtUpdate = NO_TIME;

  ConditionalStrategy(WatermarkManager manager, StrategySettings settings) {
    super(manager, settings.kernel());
    this.threshold = manager.config().toUnits("threshold", settings.threshold());
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    begin(times, offset, length, result);
    setLimits();
    walk(times, offset, offset + length, offset, result);
    end(result);
  }

  @Override
  protected boolean rise(long time) {
    timeAtUpdate = time;
    update(time);
    setLimits();
    return time < watermark;
  }

  private void setLimits() {
    watermark = manager.currentWatermark();
    renewCeiling();
  }

  @Override
  protected void renewCeiling() {
    ceiling =
        timeAtUpdate == NO_TIME
            ? NO_TIME
            : Math.min(EventTime.plus(timeAtUpdate, threshold), futureLimit);
  }

  @Override
  public long[] saveState() {
    return SavedState.of(manager.config(), timeAtUpdate);
  }

  @Override
  public void restoreState(long[] saved) {
    long[] state = SavedState.values(manager.config(), saved);
    if (state.length != 1) {
      throw new IllegalArgumentException(
          "the state of conditional has 1 value, not " + state.length);
    }
    timeAtUpdate = state[0];
  }
}
