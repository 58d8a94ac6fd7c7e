package io.tidemark.jcstress.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkMetrics;
import java.util.concurrent.atomic.AtomicLong;

/** A control: counts by load and store, and counts a record as dropped before it is late. */
public final class RacyCounters extends SoundManager {
  public static final String NAME = "RacyCounters";

  private final AtomicLong late = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();

  @Override
  void countLate() {
    dropped.set(dropped.get() + 1);
    late.set(late.get() + 1);
  }

  @Override
  public WatermarkMetrics metrics() {
    return new WatermarkMetrics(currentWatermark(), NO_TIME, late.get(), dropped.get(), 0);
  }
}
