package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * {@code sliding-quantile}: the least bound that would have kept the last 1,000 records within the
 * late share. Its fault: it never hears its own verdicts, so nothing corrects an overshoot.
 */
public final class SlidingQuantileRule implements BoundRule {
  /*
   * One record in and one out moves the quantile by a few ranks at most, and mostly by none. So
   * the window is not kept sorted: it is searched for the next value only when the counts say so.
   */

  private static final int WINDOW = 1000;

  private final double lateShare;
  private final long[] disorders = new long[WINDOW];
  private int size;
  private int next;
  private long quantile;
  private int above;
  private int equal;

  public SlidingQuantileRule(double lateShare) {
    this.lateShare = lateShare;
  }

  @Override
  public long bound() {
    return quantile;
  }

  @Override
  public void endStretch(int records, long disorder, long greatestTime) {
    if (size == WINDOW) {
      count(disorders[next], -1);
    } else {
      size++;
    }
    disorders[next] = disorder;
    next = next + 1 == WINDOW ? 0 : next + 1;
    count(disorder, 1);
    settle();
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
  public int stateLength() {
    return 2 + WINDOW;
  }

  @Override
  public void save(LongBuffer state) {
    state.put(size).put(next).put(disorders);
  }

  @Override
  public void restore(StateReader state) {
    size = (int) state.whole(0, WINDOW);
    next = (int) (size == WINDOW ? state.whole(0, WINDOW - 1) : state.whole(size, size));
    for (int i = 0; i < WINDOW; i++) {
      disorders[i] = state.count();
    }
    if (size > 0) {
      moveTo(0);
      settle();
    }
  }
}
