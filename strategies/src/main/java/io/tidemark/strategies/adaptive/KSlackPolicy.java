package io.tidemark.strategies.adaptive;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.policy.BoundPolicy;
import io.tidemark.strategies.policy.Observation;

/**
 * {@code k-slack}: the bound is the greatest disorder so far. Its fault: it never forgets, so one
 * straggler holds the watermark back for good.
 */
public final class KSlackPolicy implements BoundPolicy {
  private final long cap;
  private long slack;

  public KSlackPolicy(WatermarkConfig config) {
    cap = config.maxLatenessUnits();
  }

  @Override
  public long bound() {
    return Math.min(cap, slack);
  }

  @Override
  public long onRecord(Observation record) {
    long target = EventTime.minus(record.time(), bound());
    slack = Math.max(slack, record.disorder());
    return target;
  }

  @Override
  public long[] saveState() {
    return new long[] {slack, 0, 0};
  }

  @Override
  public void restoreState(long[] saved) {
    StateReader state = new StateReader("k-slack", saved, 3);
    slack = state.count();
    state.unused(2);
  }
}
