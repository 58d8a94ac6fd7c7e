package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where time comes from, in milliseconds.
 *
 * @param wall what event times are compared with
 * @param steady what elapsed time is measured by, or null if the wall clock must serve for both
 */
record Clocks(LongSupplier wall, @Nullable LongSupplier steady) {
  static Clocks system(WatermarkConfig config) {
    return new Clocks(config.systemClock(), () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
  }

  static Clocks injected(LongSupplier clock) {
    return new Clocks(Objects.requireNonNull(clock, "clock"), null);
  }
}
