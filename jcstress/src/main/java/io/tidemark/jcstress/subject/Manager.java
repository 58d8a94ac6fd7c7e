package io.tidemark.jcstress.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The part of {@link WatermarkManager} that the checks call. Each control overrides some of it, to
 * put in one fault.
 */
public class Manager {
  /** The greatest step that {@link #update} does not take. */
  public static final long MIN_ADVANCE = 100;

  /** Every subject's settings. With no lateness, {@code update(t)} proposes t itself. */
  public static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ZERO)
          .withMinAdvance(Duration.ofMillis(MIN_ADVANCE))
          .withIdleTimeout(Duration.ofSeconds(30))
          .withoutMaxFutureSkew()
          .withLatePolicy(LatePolicy.DROP);

  private final WatermarkManager manager = new WatermarkManager(0, CONFIG);

  /** Returns a maker of the {@link Subject} of this JVM. */
  public static Supplier<Manager> subject() {
    return switch (Subject.name()) {
      case "WatermarkManager" -> Manager::new;
      case "RelaxedManager" -> RelaxedManager::new;
      case "StoringAdvance" -> StoringAdvance::new;
      case "RacyCounters" -> RacyCounters::new;
      default -> throw new IllegalArgumentException("unknown manager '" + Subject.name() + "'");
    };
  }

  public boolean update(long time) {
    return manager.update(time);
  }

  public boolean advanceTo(long target) {
    return manager.advanceTo(target);
  }

  public long currentWatermark() {
    return manager.currentWatermark();
  }

  public boolean isLate(long time) {
    return manager.isLate(time).late();
  }

  public WatermarkMetrics metrics() {
    return manager.metrics();
  }

  /**
   * A control: the usual "relaxed load, compare, relaxed store". Right on one thread. With two, a
   * writer that compared before the other's store overwrites a greater W with its own.
   */
  public static final class RelaxedManager extends Manager {
    private final AtomicLong watermark = new AtomicLong(NO_TIME);

    @Override
    public boolean update(long time) {
      return raise(time, MIN_ADVANCE);
    }

    @Override
    public boolean advanceTo(long target) {
      return raise(target, 0);
    }

    private boolean raise(long candidate, long skippedStep) {
      if (candidate > watermark.getOpaque() + skippedStep) {
        watermark.setOpaque(candidate);
        return true;
      }
      return false;
    }

    @Override
    public long currentWatermark() {
      return watermark.getOpaque();
    }
  }

  /** A control: {@code advanceTo} simply stores, and so undoes an update that got further. */
  public static final class StoringAdvance extends Manager {
    private final AtomicLong watermark = new AtomicLong(NO_TIME);

    @Override
    public boolean update(long time) {
      return time > watermark.getAndUpdate(w -> time > w + MIN_ADVANCE ? time : w) + MIN_ADVANCE;
    }

    @Override
    public boolean advanceTo(long target) {
      watermark.set(target);
      return true;
    }

    @Override
    public long currentWatermark() {
      return watermark.get();
    }
  }

  /** A control: counts by load and store, and counts a record as dropped before it is late. */
  static final class RacyCounters extends Manager {
    private final AtomicLong late = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();

    @Override
    public boolean isLate(long time) {
      boolean behind = time < currentWatermark();
      if (behind) {
        dropped.set(dropped.get() + 1);
        late.set(late.get() + 1);
      }
      return behind;
    }

    @Override
    public WatermarkMetrics metrics() {
      return new WatermarkMetrics(currentWatermark(), NO_TIME, late.get(), dropped.get(), 0);
    }
  }
}
