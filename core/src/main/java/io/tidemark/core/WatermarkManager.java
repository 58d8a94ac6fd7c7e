package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;

import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The watermark W of one partition: no record with an event time below W is still expected. Event
 * times and W count in the config's {@link WatermarkConfig#timeUnit() unit}. Clock readings are
 * epoch milliseconds under every unit.
 *
 * <p>Lock-free, and every method may be called by any number of threads. W is linearizable and
 * never moves backward. The counters lose nothing, and are exact once the writers rest.
 */
public final class WatermarkManager {
  /*
   * W is read with volatile loads and written only by compare-and-set, which is retried for as
   * long as the candidate is still a step forward. A plain store after the comparison would let a
   * slow writer overwrite a greater W. The loop is entered only when W is to move, which most
   * records do not cause.
   *
   * The last event time orders nothing, so it takes an opaque store: atomic and eventually
   * visible, but with no fence on every record.
   *
   * The policy never changes, so the dropped count is the late count or zero. Deriving it saves an
   * atomic add on each dropped record, and no snapshot can show more dropped than late.
   */

  private static final VarHandle WATERMARK = handle("watermark");
  private static final VarHandle LAST_EVENT_TIME = handle("lastEventTime");
  private static final VarHandle LATE = handle("late");
  private static final VarHandle FUTURE = handle("future");

  private final int partitionId;
  private final WatermarkConfig config;
  private final LongSupplier clock;
  private final long maxLateness;
  private final long minAdvance;
  private final FutureGuard guard;
  private final Verdict lateVerdict;

  private volatile long watermark = NO_TIME;
  private volatile long late;
  private volatile long future;

  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"}) // Accessed through LAST_EVENT_TIME.
  private long lastEventTime = NO_TIME;

  /** Creates a manager on the system clock. */
  public WatermarkManager(int partitionId, WatermarkConfig config) {
    this(partitionId, config, Objects.requireNonNull(config, "config").systemClock());
  }

  /**
   * Creates a manager that warns through the {@link System.Logger} {@code io.tidemark.core}.
   *
   * @param clock wall-clock time in epoch milliseconds, whatever the config's unit; called from
   *     every thread that writes
   */
  public WatermarkManager(int partitionId, WatermarkConfig config, LongSupplier clock) {
    this(partitionId, config, clock, warning -> log("partition " + partitionId + ": " + warning));
  }

  /**
   * Creates a manager.
   *
   * @param clock wall-clock time in epoch milliseconds, whatever the config's unit; called from
   *     every thread that writes
   * @param warn is told of future records, at most once a minute, by the thread that counts them
   */
  public WatermarkManager(
      int partitionId, WatermarkConfig config, LongSupplier clock, Consumer<String> warn) {
    this.partitionId = partitionId;
    this.config = Objects.requireNonNull(config, "config");
    this.clock = Objects.requireNonNull(clock, "clock");
    this.maxLateness = config.maxLatenessUnits();
    this.minAdvance = config.minAdvanceUnits();
    this.guard = new FutureGuard(config, clock, Objects.requireNonNull(warn, "warn"));
    this.lateVerdict = config.latePolicy().lateVerdict();
  }

  /** Returns a manager with {@link WatermarkConfig#defaults()} on the system clock. */
  public static WatermarkManager withDefaults(int partitionId) {
    return new WatermarkManager(partitionId, WatermarkConfig.defaults());
  }

  /**
   * Does {@link #update(long, long)}, and reads the clock only for a time above {@link
   * #knownFutureLimit}.
   */
  public boolean update(long time) {
    if (guard.isFuture(time)) {
      countFuture(1);
      return false;
    }
    return time != NO_TIME && updateUnguarded(time);
  }

  /**
   * Notes {@code time} as the last event time, and moves W to {@code time - maxLateness} if there
   * is no W yet or that is a step greater than minAdvance. {@link EventTime#NO_TIME} changes
   * nothing, and a future time is only counted.
   *
   * @param now the clock reading that the future guard goes by, in epoch milliseconds
   * @return whether this call moved W
   */
  public boolean update(long time, long now) {
    if (time == NO_TIME) {
      return false;
    }
    if (time > futureLimit(now)) {
      countFuture(1);
      return false;
    }
    return updateUnguarded(time);
  }

  /** Does {@code update} for a time that is neither NO_TIME nor future. */
  boolean updateUnguarded(long time) {
    LAST_EVENT_TIME.setOpaque(this, time);
    return raise(EventTime.minus(time, maxLateness), minAdvance);
  }

  /**
   * Moves W forward to {@code target}, however small the step, and never backward. This also
   * restores a saved W.
   *
   * @return whether this call moved W
   */
  public boolean advanceTo(long target) {
    return target != NO_TIME && raise(target, 0);
  }

  private boolean raise(long candidate, long greatestSkippedStep) {
    long current = watermark;
    while (candidate > EventTime.plus(current, greatestSkippedStep) || current == NO_TIME) {
      if (WATERMARK.compareAndSet(this, current, candidate)) {
        return true;
      }
      current = watermark;
    }
    return false;
  }

  /**
   * Does {@link #isLate(long, long)}, and reads the clock only for a time below W and above {@link
   * #knownFutureLimit}.
   */
  public Verdict isLate(long time) {
    return isBehind(time) && !guard.isFuture(time) ? late() : Verdict.ON_TIME;
  }

  /**
   * Judges a record, and counts it if it is late: timed, not future, and below W. A future time is
   * counted by {@code update}, not here.
   *
   * @param now the clock reading that the future guard goes by, in epoch milliseconds
   */
  public Verdict isLate(long time, long now) {
    return isBehind(time) && time <= futureLimit(now) ? late() : Verdict.ON_TIME;
  }

  /** Does {@code isLate} for a time that is not future. */
  Verdict isLateUnguarded(long time) {
    return isBehind(time) ? late() : Verdict.ON_TIME;
  }

  // A future time can lie below W too: after advanceTo, or once the clock has been set back.
  private boolean isBehind(long time) {
    return time < watermark && time != NO_TIME;
  }

  private Verdict late() {
    countLate(1);
    return lateVerdict;
  }

  /** Returns W, or {@link EventTime#NO_TIME} while there is none. A volatile read. */
  public long currentWatermark() {
    return watermark;
  }

  /** Returns some writer's latest event time, or {@link EventTime#NO_TIME}. An opaque read. */
  public long lastEventTime() {
    return (long) LAST_EVENT_TIME.getOpaque(this);
  }

  /** Returns a snapshot of W, the last event time and the counters. */
  public WatermarkMetrics metrics() {
    long lateCount = late;
    long dropped = lateVerdict == Verdict.LATE_DROP ? lateCount : 0;
    return new WatermarkMetrics(watermark, lastEventTime(), lateCount, dropped, future);
  }

  /** Sets the counters to zero. W and the last event time stay. */
  public void resetMetrics() {
    late = 0;
    future = 0;
  }

  /** Returns the id that this manager was created with. */
  public int partitionId() {
    return partitionId;
  }

  /** Returns the settings that this manager was created with. */
  public WatermarkConfig config() {
    return config;
  }

  /** For strategies: reads the clock, in epoch milliseconds. */
  public long now() {
    return clock.getAsLong();
  }

  /** For strategies: reads the clock if the future guard needs it, and otherwise returns 0. */
  public long guardClock() {
    return guard.isEnabled() ? clock.getAsLong() : 0;
  }

  /** For strategies: returns the greatest time that is not future at the clock reading given. */
  public long futureLimit(long now) {
    return guard.limitAt(now);
  }

  /**
   * For strategies: returns what {@link #readFutureLimit()} last found, without reading the clock.
   * No time up to this is future, so a clock that is set back takes effect only with the next
   * reading. A volatile read.
   */
  public long knownFutureLimit() {
    return guard.knownLimit();
  }

  /** For strategies: reads the clock if the guard is on, and returns its {@link #futureLimit}. */
  public long readFutureLimit() {
    return guard.readLimit();
  }

  /** For strategies: does {@link #readFutureLimit()} with a reading that they already have. */
  public long readFutureLimit(long now) {
    return guard.noteLimit(now);
  }

  /** For strategies: sets the last event time without touching W. An opaque store. */
  public void noteEventTime(long time) {
    if (time != NO_TIME) {
      LAST_EVENT_TIME.setOpaque(this, time);
    }
  }

  /** For strategies: counts records that they judged late, with one atomic add or none for 0. */
  public void countLate(int records) {
    if (any(records)) {
      LATE.getAndAdd(this, (long) records);
    }
  }

  /** For strategies: counts future records, with one atomic add or none for 0, and warns. */
  public void countFuture(int records) {
    if (any(records)) {
      guard.warn((long) FUTURE.getAndAdd(this, (long) records) + records);
    }
  }

  private static boolean any(int records) {
    if (records < 0) {
      throw new IllegalArgumentException("a record count must not be negative: " + records);
    }
    return records != 0;
  }

  // Looked up only now, since that starts the logging system.
  private static void log(String warning) {
    System.getLogger(WatermarkManager.class.getPackageName()).log(Level.WARNING, warning);
  }

  private static VarHandle handle(String field) {
    try {
      return MethodHandles.lookup().findVarHandle(WatermarkManager.class, field, long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no field " + field, e);
    }
  }
}
