package io.tidemark.core;

import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link WatermarkManager}. Immutable, so safe from any thread. Start from {@link
 * #defaults()}. Each {@code with} method throws {@link IllegalArgumentException}, naming the field,
 * for a duration that is negative, finer than a millisecond or too long for a long of them.
 */
public final class WatermarkConfig implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long OFF = -1;
  private static final WatermarkConfig DEFAULTS =
      new WatermarkConfig(60_000, 100, LatePolicy.PROCESS_WITH_WARNING, 30_000, OFF);

  private final long maxLateness;
  private final long minAdvance;
  private final LatePolicy latePolicy;
  private final long idleTimeout;
  private final long maxFutureSkew;

  private WatermarkConfig(
      long maxLateness,
      long minAdvance,
      LatePolicy latePolicy,
      long idleTimeout,
      long maxFutureSkew) {
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
    this.latePolicy = latePolicy;
    this.idleTimeout = idleTimeout;
    this.maxFutureSkew = maxFutureSkew;
  }

  /** Returns 60 s of lateness, steps above 100 ms, warnings, idle after 30 s, no future guard. */
  public static WatermarkConfig defaults() {
    return DEFAULTS;
  }

  /** Returns a copy that tolerates this much disorder. */
  public WatermarkConfig withMaxLateness(Duration value) {
    long millis = EventTime.toMillis("maxLateness", value);
    return new WatermarkConfig(millis, minAdvance, latePolicy, idleTimeout, maxFutureSkew);
  }

  /** Returns a copy whose watermark takes only steps greater than this. */
  public WatermarkConfig withMinAdvance(Duration value) {
    long millis = EventTime.toMillis("minAdvance", value);
    return new WatermarkConfig(maxLateness, millis, latePolicy, idleTimeout, maxFutureSkew);
  }

  /** Returns a copy that treats late records by this policy. */
  public WatermarkConfig withLatePolicy(LatePolicy value) {
    Objects.requireNonNull(value, "latePolicy");
    return new WatermarkConfig(maxLateness, minAdvance, value, idleTimeout, maxFutureSkew);
  }

  /** Returns a copy whose partitions go idle after this long without a timed record. */
  public WatermarkConfig withIdleTimeout(Duration value) {
    long millis = EventTime.toMillis("idleTimeout", value);
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, millis, maxFutureSkew);
  }

  /** Returns a copy whose partitions never go idle. */
  public WatermarkConfig withoutIdleTimeout() {
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, OFF, maxFutureSkew);
  }

  /** Returns a copy that treats a time more than this ahead of the clock as no time at all. */
  public WatermarkConfig withMaxFutureSkew(Duration value) {
    long millis = EventTime.toMillis("maxFutureSkew", value);
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, idleTimeout, millis);
  }

  /** Returns a copy with the future guard off. */
  public WatermarkConfig withoutMaxFutureSkew() {
    return new WatermarkConfig(maxLateness, minAdvance, latePolicy, idleTimeout, OFF);
  }

  /** Returns the disorder that is tolerated. */
  public Duration maxLateness() {
    return Duration.ofMillis(maxLateness);
  }

  /** Returns the greatest step that the watermark does not take. */
  public Duration minAdvance() {
    return Duration.ofMillis(minAdvance);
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

  private static Optional<Duration> optional(long millis) {
    return millis == OFF ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WatermarkConfig that
        && maxLateness == that.maxLateness
        && minAdvance == that.minAdvance
        && latePolicy == that.latePolicy
        && idleTimeout == that.idleTimeout
        && maxFutureSkew == that.maxFutureSkew;
  }

  @Override
  public int hashCode() {
    return Objects.hash(maxLateness, minAdvance, latePolicy, idleTimeout, maxFutureSkew);
  }

  @Override
  public String toString() {
    return "WatermarkConfig[maxLateness=%s, minAdvance=%s, latePolicy=%s, idleTimeout=%s, maxFutureSkew=%s]"
        .formatted(
            maxLateness(),
            minAdvance(),
            latePolicy,
            idleTimeout().map(Duration::toString).orElse("off"),
            maxFutureSkew().map(Duration::toString).orElse("off"));
  }
}
