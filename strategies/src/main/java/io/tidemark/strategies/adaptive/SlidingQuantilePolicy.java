package io.tidemark.strategies.adaptive;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.policy.BoundPolicy;
import io.tidemark.strategies.policy.Observation;
import java.nio.LongBuffer;

/**
 * {@code sliding-quantile}: the least bound that would have kept the last 1,000 records within the
 * late share. Its fault: it never hears its own verdicts, so nothing corrects an overshoot.
 */
public final class SlidingQuantilePolicy implements BoundPolicy {
  /*
   * One record in and one out moves the quantile by a few ranks at most, and mostly by none. So
   * the window is not kept sorted: it is searched for the next value only when the counts say so.
   */

  private static final int WINDOW = 1000;
  private static final int STATE_LENGTH = WINDOW + 4;

  private final long cap;
  private final double lateShare;
  private final long[] disorders = new long[WINDOW];
  private int size;
  private int next;
  private long quantile;
  private int above;
  private int equal;

  public SlidingQuantilePolicy(WatermarkConfig config, double lateShare) {
    cap = config.maxLatenessUnits();
    this.lateShare = lateShare;
  }

  @Override
  public long bound() {
    return Math.min(cap, quantile);
  }

  @Override
  public long onRecord(Observation record) {
    long target = EventTime.minus(record.time(), bound());
    long disorder = record.disorder();
    if (size == WINDOW) {
      count(disorders[next], -1);
    } else {
      size++;
    }
    disorders[next] = disorder;
    next = next + 1 == WINDOW ? 0 : next + 1;
    count(disorder, 1);
    settle();
    return target;
  }

  private void count(long disorder, int change) {
    above += disorder > quantile ? change : 0;
    equal += disorder == quantile ? change : 0;
  }

  private void settle() {
    // As a double, 0.29 times 100 is just below 29.
    int allowed = Math.min(size - 1, (int) (lateShare * size + 1e-9));
    while (above > allowed) {
      moveTo(nearest(/* higher= */ true));
    }
    while (above + equal <= allowed) {
      moveTo(nearest(/* higher= */ false));
    }
  }

  private long nearest(boolean higher) {
    long nearest = higher ? Long.MAX_VALUE : 0;
    for (int i = 0; i < size; i++) {
      long value = disorders[i];
      if (higher ? value > quantile && value < nearest : value > nearest && value < quantile) {
        nearest = value;
      }
    }
    return nearest;
  }

  private void moveTo(long value) {
    quantile = value;
    above = 0;
    equal = 0;
    for (int i = 0; i < size; i++) {
      count(disorders[i], 1);
    }
  }

  @Override
  public long[] saveState() {
    return LongBuffer.allocate(STATE_LENGTH).put(size).put(next).put(disorders).array();
  }

  @Override
  public void restoreState(long[] saved) {
    StateReader state = new StateReader("sliding-quantile", saved, STATE_LENGTH);
    size = (int) state.whole(0, WINDOW);
    next = (int) (size == WINDOW ? state.whole(0, WINDOW - 1) : state.whole(size, size));
    for (int i = 0; i < WINDOW; i++) {
      disorders[i] = state.count();
    }
    state.unused(2);
    if (size > 0) {
      moveTo(0);
      settle();
    }
  }
}
