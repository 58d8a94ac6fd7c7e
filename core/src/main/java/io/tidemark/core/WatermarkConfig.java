package io.tidemark.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link WatermarkManager}. Immutable, so safe from any thread. Start from {@link
 * #defaults()}. Each {@code with} method throws {@link IllegalArgumentException}, naming the field,
 * for a duration that is negative, finer than the {@link #timeUnit()} or too long for a long of it.
 */
public final class WatermarkConfig implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long OFF = -1;
  private static final WatermarkConfig DEFAULTS =
      new WatermarkConfig(
          60_000, 100, LatePolicy.PROCESS_WITH_WARNING, OFF, 3_600_000, MILLISECONDS);

  // The durations count in timeUnit. The names and types of the fields are the serial form.
  private final long maxLateness;
  private final long minAdvance;
  private final LatePolicy latePolicy;
  private final long idleTimeout;
  private final long maxFutureSkew;
  private final TimeUnit timeUnit;

  private WatermarkConfig(
      long maxLateness,
      long minAdvance,
      LatePolicy latePolicy,
      long idleTimeout,
      long maxFutureSkew,
      TimeUnit timeUnit) {
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
    this.latePolicy = latePolicy;
    this.idleTimeout = idleTimeout;
    this.maxFutureSkew = maxFutureSkew;
    this.timeUnit = timeUnit;
  }

  /**
   * Returns times in milliseconds, 60 s of lateness, steps above 100 ms, warnings, no idle timeout,
   * and a future guard of 1 hour.
   */
  public static WatermarkConfig defaults() {
    return DEFAULTS;
  }

  /**
   * Returns a copy whose event times and watermarks count in milliseconds, microseconds or
   * nanoseconds since the epoch. Every duration keeps its length, whether it is set before or after
   * this call; one with a part finer than a millisecond can only be set after it. Clocks stay in
   * milliseconds under every unit.
   *
   * @throws IllegalArgumentException for any other unit, or if a duration does not suit the unit
   */
  public WatermarkConfig withTimeUnit(TimeUnit unit) {
    if (Objects.requireNonNull(unit, "timeUnit").compareTo(MILLISECONDS) > 0) {
      throw new IllegalArgumentException(
          "timeUnit must be MILLISECONDS, MICROSECONDS or NANOSECONDS: " + unit);
    }
    return new WatermarkConfig(
        convert("maxLateness", maxLateness, unit),
        convert("minAdvance", minAdvance, unit),
        latePolicy,
        convert("idleTimeout", idleTimeout, unit),
        convert("maxFutureSkew", maxFutureSkew, unit),
        unit);
  }

  private long convert(String field, long units, TimeUnit to) {
    return units == OFF ? OFF : EventTime.toUnits(field, duration(units), to);
  }

  /** Returns a copy that tolerates this much disorder. */
  public WatermarkConfig withMaxLateness(Duration value) {
    long units = toUnits("maxLateness", value);
    return new WatermarkConfig(units, minAdvance, latePolicy, idleTimeout, maxFutureSkew, timeUnit);
  }

  /** Returns a copy whose watermark takes only steps greater than this. */
  public WatermarkConfig withMinAdvance(Duration value) {
    long units = toUnits("minAdvance", value);
    return new WatermarkConfig(
        maxLateness, units, latePolicy, idleTimeout, maxFutureSkew, timeUnit);
  }

  /** Returns a copy that treats late records by this policy. */
  public WatermarkConfig withLatePolicy(LatePolicy value) {
    Objects.requireNonNull(value, "latePolicy");
    return new WatermarkConfig(
        maxLateness, minAdvance, value, idleTimeout, maxFutureSkew, timeUnit);
  }

  /**
   * Returns a copy whose partitions go idle after this long without a timed record. The merged
   * watermark then goes on without them, so what they send later may be late.
   */
  public WatermarkConfig withIdleTimeout(Duration value) {
    long units = toUnits("idleTimeout", value);
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, units, maxFutureSkew, timeUnit);
  }

  /** Returns a copy whose partitions never go idle. */
  public WatermarkConfig withoutIdleTimeout() {
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, OFF, maxFutureSkew, timeUnit);
  }

  /** Returns a copy that treats a time more than this ahead of the clock as no time at all. */
  public WatermarkConfig withMaxFutureSkew(Duration value) {
    long units = toUnits("maxFutureSkew", value);
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, idleTimeout, units, timeUnit);
  }

  /** Returns a copy with the future guard off. */
  public WatermarkConfig withoutMaxFutureSkew() {
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, idleTimeout, OFF, timeUnit);
  }

  /** Returns the disorder that is tolerated. */
  public Duration maxLateness() {
    return duration(maxLateness);
  }

  /** Returns the greatest step that the watermark does not take. */
  public Duration minAdvance() {
    return duration(minAdvance);
  }

  /** Returns what happens to a late record. */
  public LatePolicy latePolicy() {
    return latePolicy;
  }

  /** Returns how long a partition may be silent before it is idle, if it ever is. */
  public Optional<Duration> idleTimeout() {
    return optional(idleTimeout);
  }

  /** Returns how far ahead of the clock a time may lie, if the future guard is on. */
  public Optional<Duration> maxFutureSkew() {
    return optional(maxFutureSkew);
  }

  /** Returns the unit of event times and watermarks. */
  public TimeUnit timeUnit() {
    return timeUnit;
  }

  /** For strategies: returns {@link #maxLateness()} in the unit of the event times. */
  public long maxLatenessUnits() {
    return maxLateness;
  }

  /** For strategies: returns {@link #minAdvance()} in the unit of the event times. */
  public long minAdvanceUnits() {
    return minAdvance;
  }

  /**
   * For strategies: converts a setting to the unit of the event times.
   *
   * @throws IllegalArgumentException naming {@code field}, if the duration is negative, has a part
   *     finer than the unit, or does not fit a long
   */
  public long toUnits(String field, Duration duration) {
    return EventTime.toUnits(field, duration, timeUnit);
  }

  /**
   * For code that works only in milliseconds: returns this config.
   *
   * @param user what takes the config, as the subject of the message
   * @throws IllegalArgumentException if the config has another unit
   */
  public WatermarkConfig requireMillis(String user) {
    if (timeUnit != MILLISECONDS) {
      throw new IllegalArgumentException(
          user + " takes times only in milliseconds, but the config's timeUnit is " + timeUnit);
    }
    return this;
  }

  /**
   * Returns the clock that serves where none is given: the system's, in epoch milliseconds. Under a
   * finer unit it is rounded up, so that the future guard never takes the present for the future.
   */
  public LongSupplier systemClock() {
    return timeUnit == MILLISECONDS
        ? System::currentTimeMillis
        : () -> System.currentTimeMillis() + 1;
  }

  private Optional<Duration> optional(long units) {
    return units == OFF ? Optional.empty() : Optional.of(duration(units));
  }

  private Duration duration(long units) {
    return Duration.of(units, timeUnit.toChronoUnit());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WatermarkConfig that
        && maxLateness == that.maxLateness
        && minAdvance == that.minAdvance
        && latePolicy == that.latePolicy
        && idleTimeout == that.idleTimeout
        && maxFutureSkew == that.maxFutureSkew
        && timeUnit == that.timeUnit;
  }

  @Override
  public int hashCode() {
    return Objects.hash(maxLateness, minAdvance, latePolicy, idleTimeout, maxFutureSkew, timeUnit);
  }

  @Override
  public String toString() {
    return "WatermarkConfig[maxLateness=%s, minAdvance=%s, latePolicy=%s, idleTimeout=%s, maxFutureSkew=%s%s]"
        .formatted(
            maxLateness(),
            minAdvance(),
            latePolicy,
            idleTimeout().map(Duration::toString).orElse("off"),
            maxFutureSkew().map(Duration::toString).orElse("off"),
            timeUnit == MILLISECONDS ? "" : ", timeUnit=" + timeUnit);
  }
}
