package io.tidemark.core;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Tells a manager which times are future, and warns of them. Lock-free, for any threads. */
final class FutureGuard {
  /*
   * A clock reading costs more than judging a small batch, and a time that was not future at the
   * last reading is not future now. So the last limit is kept, and a sound stream passes it once
   * for each maxFutureSkew of event time. Of two racing readings either may stay.
   */

  private static final long WARNING_INTERVAL_NANOS = Duration.ofMinutes(1).toNanos();

  private final WatermarkConfig config;
  private final LongSupplier clock;
  private final Consumer<String> warn;
  private final boolean enabled;
  private final long maxSkew;
  private final long unitsPerMilli;
  private final AtomicLong warnedAt = new AtomicLong();
  private volatile long knownLimit;

  FutureGuard(WatermarkConfig config, LongSupplier clock, Consumer<String> warn) {
    this.config = config;
    this.clock = clock;
    this.warn = warn;
    this.enabled = config.maxFutureSkew().isPresent();
    this.maxSkew = config.toUnits("maxFutureSkew", config.maxFutureSkew().orElse(Duration.ZERO));
    this.unitsPerMilli = config.timeUnit().convert(Duration.ofMillis(1));
    this.knownLimit = enabled ? EventTime.NO_TIME : Long.MAX_VALUE;
  }

  boolean isEnabled() {
    return enabled;
  }

  long knownLimit() {
    return knownLimit;
  }

  long readLimit() {
    return enabled ? noteLimit(clock.getAsLong()) : Long.MAX_VALUE;
  }

  long noteLimit(long now) {
    long limit = limitAt(now);
    if (limit != knownLimit) {
      knownLimit = limit;
    }
    return limit;
  }

  boolean isFuture(long time) {
    return time > knownLimit && time > readLimit();
  }

  long limitAt(long now) {
    if (!enabled) {
      return Long.MAX_VALUE;
    }
    return unitsPerMilli == 1 ? EventTime.plus(now, maxSkew) : limitInFinerUnit(now);
  }

  // The clock may not fit a long in this unit, so the sum is taken in 128 bits and then saturated.
  private long limitInFinerUnit(long millis) {
    long low = millis * unitsPerMilli + maxSkew;
    long carry = Long.compareUnsigned(low, maxSkew) < 0 ? 1 : 0;
    long high = Math.multiplyHigh(millis, unitsPerMilli) + carry;
    return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  /** Warns at most once a minute. The injected clock has had its one reading for this batch. */
  void warn(long total) {
    long now = System.nanoTime() | 1; // Never 0, which stands for "not yet".
    long last = warnedAt.get();
    boolean due = enabled && (last == 0 || now - last >= WARNING_INTERVAL_NANOS);
    if (due && warnedAt.compareAndSet(last, now)) {
      Duration skew = config.maxFutureSkew().orElseThrow();
      warn.accept(
          ("event times more than %s ahead of the clock do not move the watermark (%d so far)."
                  + " If they are right, raise maxFutureSkew or use withoutMaxFutureSkew(). If not,"
                  + " check the sender's clock, and that they are in %s")
              .formatted(
                  skew.toString().substring(2).toLowerCase(Locale.ROOT), total, config.timeUnit()));
    }
  }
}
