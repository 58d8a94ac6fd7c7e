package io.tidemark.jcstress.subject;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import java.time.Duration;
import java.util.function.Supplier;

/** The part of {@link WatermarkManager} that the checks call, so that a control can stand in. */
public interface Manager {
  /** The greatest step that {@link #update} does not take. */
  long MIN_ADVANCE = 100;

  /** Every subject's settings. With no lateness, {@code update(t)} proposes t itself. */
  WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ZERO)
          .withMinAdvance(Duration.ofMillis(MIN_ADVANCE))
          .withIdleTimeout(Duration.ofSeconds(30))
          .withoutMaxFutureSkew()
          .withLatePolicy(LatePolicy.DROP);

  boolean update(long time);

  boolean advanceTo(long target);

  long currentWatermark();

  boolean isLate(long time);

  WatermarkMetrics metrics();

  /** Returns a maker of the {@link Subject} of this JVM. */
  static Supplier<Manager> subject() {
    String name = Subject.name();
    return switch (name) {
      case RealManager.NAME -> RealManager::new;
      case RelaxedManager.NAME -> RelaxedManager::new;
      case StoringAdvance.NAME -> StoringAdvance::new;
      case RacyCounters.NAME -> RacyCounters::new;
      default -> throw new IllegalArgumentException("unknown manager '" + name + "'");
    };
  }
}
