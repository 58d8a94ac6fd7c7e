package io.tidemark.strategies.policy;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkManager;
import java.util.concurrent.TimeUnit;

/**
 * What a {@link Policy} sees of a record and its partition, for the length of one call. All times
 * are in the config's unit.
 */
public final class Observation {
  private final WatermarkManager manager;
  private long clockMillis;

  long time;
  long greatestTime = NO_TIME;
  long watermark = NO_TIME;
  boolean clockRead;

  Observation(WatermarkManager manager) {
    this.manager = manager;
  }

  /** Returns the record's event time. */
  public long time() {
    return time;
  }

  /** Returns the greatest event time so far, with this record's. */
  public long greatestTime() {
    return greatestTime;
  }

  /** Returns how far the record lies behind that time. */
  public long disorder() {
    long disorder = greatestTime - time;
    return disorder < 0 ? Long.MAX_VALUE : disorder;
  }

  /** Returns W as the record found it, or {@code NO_TIME}. */
  public long watermark() {
    return watermark;
  }

  /** Returns whether the record lies below that W. */
  public boolean isLate() {
    return time < watermark;
  }

  /** Returns when the record's batch arrived. In {@code tradeoff} each record is a batch. */
  public long clock() {
    return manager.config().timeUnit().convert(clockMillis(), TimeUnit.MILLISECONDS);
  }

  /** Only if asked for, and once a batch, since a reading costs more than a short batch does. */
  long clockMillis() {
    if (!clockRead) {
      clockRead = true;
      clockMillis = manager.now();
    }
    return clockMillis;
  }
}
