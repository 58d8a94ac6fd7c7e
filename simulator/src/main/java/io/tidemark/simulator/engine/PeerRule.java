package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;

/**
 * The verdicts of the benchmarks' peers. Both are Flink's rule: Flink's generator with a tick after
 * each batch, and Jet's policy with one after each record. An instance belongs to one thread.
 */
public final class PeerRule implements BatchStrategy {
  private final EngineModel model;

  private PeerRule(long bound, long emitInterval) {
    Job job = Job.of(Engine.FLINK, null).withBoundMillis(bound);
    model = new FlinkModel(job.withEmitIntervalMillis(emitInterval), 1);
  }

  /** Returns the rule of Flink's generator, emitting once a batch. */
  public static BatchStrategy flink(long boundMillis) {
    return new PeerRule(boundMillis, 1);
  }

  /** Returns the rule of Jet's {@code limitingLag}. */
  public static BatchStrategy jet(long boundMillis) {
    return new PeerRule(boundMillis, 0);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    result.begin(length);
    for (int i = 0; i < length; i++) {
      long time = times[offset + i];
      model.accept(0, time, /* clock= */ 0);
      if (time != NO_TIME && time < model.lateBelow(0)) {
        result.markLate(i);
      }
    }
    if (model.nextTimer() != EngineModel.NEVER) {
      model.fireTimer();
    }
    result.end(0, 0, 0);
  }
}
