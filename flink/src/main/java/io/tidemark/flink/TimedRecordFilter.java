package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.Counter;

/**
 * Hides untimed and future records from a generator. It stands in front of Flink's idleness, which
 * takes any record for activity: a device with a wrong clock would else keep its partition awake
 * without ever moving its watermark, and so stop event time for the whole job.
 */
final class TimedRecordFilter<T> implements WatermarkGenerator<T> {
  private final WatermarkGenerator<T> generator;
  private final LongSupplier clock;
  private final Counter future;
  private final boolean guarded;
  private final long maxFutureSkew;

  // From an earlier clock reading, so that only a time above it costs a new one.
  private long futureLimit = Long.MAX_VALUE;

  TimedRecordFilter(
      WatermarkGenerator<T> generator, WatermarkConfig config, LongSupplier clock, Counter future) {
    this.generator = generator;
    this.clock = clock;
    this.future = future;
    this.guarded = config.maxFutureSkew().isPresent();
    this.maxFutureSkew = config.maxFutureSkew().orElse(Duration.ZERO).toMillis();
    renewFutureLimit();
  }

  @Override
  public void onEvent(T event, long time, WatermarkOutput output) {
    if (time > futureLimit) {
      renewFutureLimit();
    }
    if (time > futureLimit) {
      future.inc();
    } else if (time != NO_TIME) {
      generator.onEvent(event, time, output);
    }
  }

  @Override
  public void onPeriodicEmit(WatermarkOutput output) {
    renewFutureLimit(); // The clock may have been set back.
    generator.onPeriodicEmit(output);
  }

  private void renewFutureLimit() {
    if (guarded) {
      futureLimit = EventTime.plus(clock.getAsLong(), maxFutureSkew);
    }
  }
}
