package io.tidemark.core;

import java.time.Duration;
import java.util.Objects;

/** Arithmetic on epoch milliseconds that never wraps. Stateless, so safe from any thread. */
public final class EventTime {
  /** "This record has no event time", and "no watermark yet". Every other long is a time. */
  public static final long NO_TIME = Long.MIN_VALUE;

  private EventTime() {}

  /**
   * Returns {@code time + millis}, or {@link Long#MAX_VALUE} if that is less. So {@code t >
   * plus(time, millis)} answers as unbounded integers would. {@code millis} must not be negative.
   */
  public static long plus(long time, long millis) {
    long sum = time + millis;
    return sum < time ? Long.MAX_VALUE : sum;
  }

  /**
   * Returns {@code time - millis}, stopping at the earliest time, {@code NO_TIME + 1}. {@code
   * millis} must not be negative.
   */
  public static long minus(long time, long millis) {
    return time <= NO_TIME + millis ? NO_TIME + 1 : time - millis;
  }

  /**
   * Converts a setting to milliseconds.
   *
   * @throws IllegalArgumentException naming {@code field}, if the duration is negative, has a part
   *     finer than a millisecond, or does not fit a long
   */
  public static long toMillis(String field, Duration duration) {
    Objects.requireNonNull(duration, field);
    if (duration.isNegative()) {
      throw new IllegalArgumentException(field + " must not be negative: " + duration);
    }
    if (duration.toNanosPart() % 1_000_000 != 0) {
      throw new IllegalArgumentException(field + " must be whole milliseconds: " + duration);
    }
    try {
      return duration.toMillis();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          field + " is too long to hold in milliseconds: " + duration, e);
    }
  }
}
