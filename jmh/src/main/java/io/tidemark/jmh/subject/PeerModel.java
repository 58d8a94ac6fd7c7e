package io.tidemark.jmh.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.StrategyFactory;
import java.util.Optional;

/**
 * What a peer is meant to answer, written without its engine, to check that we drive the real class
 * rightly. Both peers trail the greatest time by the bound: Jet from record to record, Flink from
 * batch to batch. An instance belongs to one thread.
 */
public final class PeerModel implements BatchStrategy {
  private final long bound;
  private final boolean movesWithinBatch;
  private long greatest = NO_TIME;

  private PeerModel(long bound, boolean movesWithinBatch) {
    this.bound = bound;
    this.movesWithinBatch = movesWithinBatch;
  }

  /** Returns the model of the named subject, if that is a peer. */
  public static Optional<StrategyFactory> of(String name) {
    boolean jet = name.equals(Subjects.JET);
    return jet || name.equals(Subjects.FLINK)
        ? Optional.of(manager -> new PeerModel(manager.config().maxLateness().toMillis(), jet))
        : Optional.empty();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    result.begin(length);
    long greatestBeforeBatch = greatest;
    for (int i = 0; i < length; i++) {
      long time = times[offset + i];
      greatest = Math.max(greatest, time);
      long front = movesWithinBatch ? greatest : greatestBeforeBatch;
      if (time != NO_TIME && time < EventTime.minus(front, bound)) {
        result.markLate(i);
      }
    }
    result.end(0, 0, 0);
  }
}
