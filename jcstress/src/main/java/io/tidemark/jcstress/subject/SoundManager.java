package io.tidemark.jcstress.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkMetrics;
import java.util.concurrent.atomic.AtomicLong;

/** A correct manager, of which each control overrides one part, so that it has just one fault. */
class SoundManager implements Manager {
  final AtomicLong watermark = new AtomicLong(NO_TIME);
  private final AtomicLong late = new AtomicLong();

  @Override
  public boolean update(long time) {
    return raise(time, MIN_ADVANCE);
  }

  @Override
  public boolean advanceTo(long target) {
    return raise(target, 0);
  }

  boolean raise(long candidate, long skippedStep) {
    long before = watermark.getAndUpdate(w -> candidate > w + skippedStep ? candidate : w);
    return candidate > before + skippedStep;
  }

  @Override
  public long currentWatermark() {
    return watermark.get();
  }

  @Override
  public boolean isLate(long time) {
    boolean behind = time < currentWatermark();
    if (behind) {
      countLate();
    }
    return behind;
  }

  void countLate() {
    late.incrementAndGet();
  }

  @Override
  public WatermarkMetrics metrics() {
    long count = late.get();
    return new WatermarkMetrics(currentWatermark(), NO_TIME, count, count, 0);
  }
}
