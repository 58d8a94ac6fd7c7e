package io.tidemark.enginetests;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.util.ManualClock;

/** The clock of a Spark query's trigger. It lets the test run one trigger at a time. */
final class SparkTriggers extends ManualClock {
  private final BlockingQueue<Long> awaited = new LinkedBlockingQueue<>();

  SparkTriggers(long now) {
    super(now);
  }

  @Override
  public synchronized long waitTillTime(long nextTrigger) {
    awaited.add(nextTrigger);
    return super.waitTillTime(nextTrigger);
  }

  /** Waits until the query has finished a trigger, and returns the time of its next one. */
  long awaitRest(StreamingQuery query) throws Exception {
    while (true) {
      Long nextTrigger = awaited.poll(100, MILLISECONDS);
      if (nextTrigger != null) {
        return nextTrigger;
      }
      // This throws the query's own failure, if it has one.
      assertThat(query.awaitTermination(1)).as("the query has ended").isFalse();
    }
  }
}
