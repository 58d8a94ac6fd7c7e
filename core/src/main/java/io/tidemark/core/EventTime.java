package io.tidemark.core;

import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Arithmetic on event times, in any one unit, that never wraps. Stateless, so safe from any thread.
 */
public final class EventTime {
  /** "This record has no event time", and "no watermark yet". Every other long is a time. */
  public static final long NO_TIME = Long.MIN_VALUE;

  private EventTime() {}

  /**
   * Returns {@code time + amount}, or {@link Long#MAX_VALUE} if that is less. So {@code t >
   * plus(time, amount)} answers as unbounded integers would. {@code amount} must not be negative.
   */
  public static long plus(long time, long amount) {
    long sum = time + amount;
    return sum < time ? Long.MAX_VALUE : sum;
  }

  /**
   * Returns {@code time - amount}, stopping at the earliest time, {@code NO_TIME + 1}. {@code
   * amount} must not be negative.
   */
  public static long minus(long time, long amount) {
    return time <= NO_TIME + amount ? NO_TIME + 1 : time - amount;
  }

  /**
   * Converts a setting to milliseconds.
   *
   * @throws IllegalArgumentException naming {@code field}, if the duration is negative, has a part
   *     finer than a millisecond, or does not fit a long
   */
  public static long toMillis(String field, Duration duration) {
    return toUnits(field, duration, TimeUnit.MILLISECONDS);
  }

  static long toUnits(String field, Duration duration, TimeUnit unit) {
    Objects.requireNonNull(duration, field);
    if (duration.isNegative()) {
      throw new IllegalArgumentException(field + " must not be negative: " + duration);
    }
    String name = unit.name().toLowerCase(Locale.ROOT);
    if (duration.toNanosPart() % unit.toNanos(1) != 0) {
      throw new IllegalArgumentException(field + " must be whole " + name + ": " + duration);
    }
    if (duration.compareTo(Duration.of(Long.MAX_VALUE, unit.toChronoUnit())) > 0) {
      throw new IllegalArgumentException(
          field + " is too long to hold in " + name + ": " + duration);
    }
    return unit.convert(duration);
  }
}
