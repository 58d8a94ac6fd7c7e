package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;

/**
 * Tells when a silent partition's strategy needs an empty batch. One whose watermark trails the
 * reference's may be waiting for the clock, as {@code epoch} does, and does not say for how long.
 * So it gets one at every tick at first, and then whenever the silence has doubled. One thread.
 */
final class StrategyLag {
  private static final long CLOSELY_WATCHED_MILLIS = 100;

  private final long maxLateness;
  private final long minAdvance;
  private long greatestUnflushed = NO_TIME;

  StrategyLag(WatermarkConfig config) {
    this.maxLateness = config.maxLatenessUnits();
    this.minAdvance = config.minAdvanceUnits();
  }

  void saw(long time) {
    greatestUnflushed = Math.max(greatestUnflushed, time);
  }

  void flushed() {
    greatestUnflushed = NO_TIME;
  }

  /** Returns {@link Alarm#NEVER} if the strategy holds nothing back that could move W. */
  long millisUntilEmptyBatch(long watermark, long silentMillis) {
    if (greatestUnflushed == NO_TIME || !wouldMove(watermark)) {
      return Alarm.NEVER;
    }
    return silentMillis < CLOSELY_WATCHED_MILLIS ? 1 : silentMillis;
  }

  private boolean wouldMove(long watermark) {
    return watermark == NO_TIME
        || EventTime.minus(greatestUnflushed, maxLateness) > EventTime.plus(watermark, minAdvance);
  }
}
