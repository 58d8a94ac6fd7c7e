package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.BitSet;

/**
 * Says which records a job with tumbling event-time windows drops: those whose window had closed
 * when they came. A record can be late and still find its window open. Windows are aligned to the
 * epoch, and {@code [start, end)} closes once W reaches {@code end}. Immutable.
 */
public final class WindowDrops {
  private final long sizeMillis;

  /**
   * Describes windows of this size.
   *
   * @throws IllegalArgumentException unless it is a positive whole number of milliseconds
   */
  public WindowDrops(Duration size) {
    sizeMillis = EventTime.toMillis("window", size);
    if (sizeMillis == 0) {
      throw new IllegalArgumentException("window must be at least 1ms");
    }
  }

  /** Returns whether the window of {@code time} has closed. Either may be {@code NO_TIME}. */
  public boolean isDropped(long time, long watermark) {
    // Window numbers are compared, since a window's end may not fit a long.
    return time < watermark
        && time != NO_TIME
        && Math.floorDiv(time, sizeMillis) < Math.floorDiv(watermark, sizeMillis);
  }

  /**
   * Returns the indexes of the records that one partition drops when its watermark is updated after
   * every record. With no arrival times to go by, the future guard sets nothing aside.
   */
  public BitSet dropped(WatermarkConfig config, long[] times) {
    WatermarkManager manager = new WatermarkManager(0, config, () -> Long.MAX_VALUE);
    BitSet dropped = new BitSet();
    for (int i = 0; i < times.length; i++) {
      dropped.set(i, isDropped(times[i], manager.currentWatermark()));
      manager.update(times[i]);
    }
    return dropped;
  }
}
