package io.tidemark.flink;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import java.util.Objects;

/** Converts W, "nothing below is expected", to Flink's "nothing at or below is expected". */
final class FlinkTime {
  /** Where Flink's watermark starts. It promises nothing, so it is never emitted. */
  static final long NO_WATERMARK = Long.MIN_VALUE;

  private FlinkTime() {}

  /** Returns the config, or refuses it if its times are not in Flink's only unit. */
  static WatermarkConfig requireMillis(WatermarkConfig config) {
    return Objects.requireNonNull(config, "config").requireMillis("Flink");
  }

  /** Returns W - 1. That is never Long.MAX_VALUE, which Flink takes for the end of the stream. */
  static long inclusive(long watermark) {
    return watermark == EventTime.NO_TIME ? NO_WATERMARK : watermark - 1;
  }

  /** Returns the W of one of Flink's watermarks. */
  static long exclusive(long watermark) {
    return watermark == NO_WATERMARK ? EventTime.NO_TIME : EventTime.plus(watermark, 1);
  }
}
