package io.tidemark.jcstress.subject;

import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;

/** The library's {@link WatermarkManager}. */
public final class RealManager implements Manager {
  public static final String NAME = "WatermarkManager";

  private final WatermarkManager manager = new WatermarkManager(0, CONFIG);

  @Override
  public boolean update(long time) {
    return manager.update(time);
  }

  @Override
  public boolean advanceTo(long target) {
    return manager.advanceTo(target);
  }

  @Override
  public long currentWatermark() {
    return manager.currentWatermark();
  }

  @Override
  public boolean isLate(long time) {
    return manager.isLate(time).late();
  }

  @Override
  public WatermarkMetrics metrics() {
    return manager.metrics();
  }
}
