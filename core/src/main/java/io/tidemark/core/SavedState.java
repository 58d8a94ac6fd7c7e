package io.tidemark.core;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * For strategies: ties what {@link BatchStrategy#saveState} returns to its time unit, so that it is
 * never read in another. Stateless, so safe from any thread.
 *
 * <p>A state in milliseconds is just its values. In another unit, one more value names the unit.
 */
public final class SavedState {
  // Stored in checkpoints. Read as milliseconds, these lie 290 million years back.
  private static final long MICROS_MARK = 0x8054_4D55_4E49_5406L;
  private static final long NANOS_MARK = 0x8054_4D55_4E49_5409L;

  private SavedState() {}

  /** Returns a new state that holds these values, in the config's unit. */
  public static long[] of(WatermarkConfig config, long... values) {
    if (config.timeUnit() == MILLISECONDS) {
      return values.clone();
    }
    long[] state = Arrays.copyOf(values, values.length + 1);
    state[values.length] = config.timeUnit() == MICROSECONDS ? MICROS_MARK : NANOS_MARK;
    return state;
  }

  /**
   * Returns a copy of the values that {@link #of} was given.
   *
   * @throws IllegalArgumentException if the state was saved in another unit than the config's
   */
  public static long[] values(WatermarkConfig config, long[] state) {
    TimeUnit unit = unitOf(state);
    if (unit != config.timeUnit()) {
      throw new IllegalArgumentException(
          "the state was saved in " + unit + ", but the config's timeUnit is " + config.timeUnit());
    }
    return Arrays.copyOf(state, unit == MILLISECONDS ? state.length : state.length - 1);
  }

  private static TimeUnit unitOf(long[] state) {
    long last = state.length == 0 ? 0 : state[state.length - 1];
    return last == MICROS_MARK ? MICROSECONDS : last == NANOS_MARK ? NANOSECONDS : MILLISECONDS;
  }
}
