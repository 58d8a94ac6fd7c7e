package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * {@code k-slack}: the bound is the greatest disorder so far. Its fault: it never forgets, so one
 * straggler holds the watermark back for good.
 */
public final class KSlackRule implements BoundRule {
  private long slack;

  @Override
  public long bound() {
    return slack;
  }

  @Override
  public void endStretch(int records, long worstDisorder, long greatestTime) {
    slack = Math.max(slack, worstDisorder);
  }

  @Override
  public int stateLength() {
    return 1;
  }

  @Override
  public void save(LongBuffer state) {
    state.put(slack);
  }

  @Override
  public void restore(StateReader state) {
    slack = state.count();
  }
}
