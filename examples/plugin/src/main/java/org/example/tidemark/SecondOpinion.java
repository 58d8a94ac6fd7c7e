package org.example.tidemark;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.SavedState;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import java.util.Objects;

/**
 * Believes a time only as far as the record before it agrees, so one record from a wrong clock
 * cannot make all the others late. The price is a watermark that runs one record behind, which is
 * why this strategy is approximate.
 */
public final class SecondOpinion implements StrategyProvider {
  @Override
  public String name() {
    return "second-opinion";
  }

  @Override
  public boolean isApproximate() {
    return true;
  }

  @Override
  public BatchStrategy create(WatermarkManager manager) {
    return new Pairs(manager);
  }

  private static final class Pairs implements BatchStrategy {
    private final WatermarkManager manager;
    private long previous = NO_TIME;

    Pairs(WatermarkManager manager) {
      this.manager = manager;
    }

    @Override
    public void process(long[] times, int offset, int length, BatchResult result) {
      Objects.checkFromIndexSize(offset, length, times.length);
      long now = manager.guardClock();
      long futureLimit = manager.futureLimit(now);
      int updates = 0;
      int advances = 0;
      int future = 0;

      result.begin(length);
      for (int i = 0; i < length; i++) {
        long time = times[offset + i];
        if (time > futureLimit) {
          future++;
        } else if (time != NO_TIME) {
          updates++;
          advances += manager.update(Math.min(time, previous), now) ? 1 : 0;
          previous = time;
          if (manager.isLate(time, now).late()) {
            result.markLate(i);
          }
        }
      }
      manager.countFuture(future);
      result.end(updates, advances, future);
    }

    @Override
    public long[] saveState() {
      return SavedState.of(manager.config(), previous);
    }

    @Override
    public void restoreState(long[] state) {
      long[] values = SavedState.values(manager.config(), state);
      if (values.length != 1) {
        throw new IllegalArgumentException("the state has 1 value, not " + values.length);
      }
      previous = values[0];
    }
  }
}
