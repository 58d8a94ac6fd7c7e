package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Random settings and a stream that leans on the edges: the ends of the long range, the limits of
 * the kernels' arithmetic, times exactly at the bound, and stretches long enough for whole blocks.
 */
final class Scenario {
  private static final long[] STARTS = {
    0,
    -300,
    1_767_225_600_000L,
    Long.MIN_VALUE + 1,
    Long.MAX_VALUE - 400,
    1L << 62,
    -(1L << 62) - 200,
    (1L << 32) - 100,
    (1L << 31) - 100
  };
  private static final long[] DURATIONS = {
    0,
    0,
    1,
    7,
    50,
    100,
    100,
    255,
    256,
    1000,
    60_000,
    1L << 31,
    1L << 32,
    1L << 48,
    1L << 62,
    Long.MAX_VALUE
  };

  final Random random;
  final WatermarkConfig config;
  final long[] times;
  final long start;

  private final TimeUnit unit;

  Scenario(long seed) {
    this(seed, TimeUnit.MILLISECONDS);
  }

  Scenario(long seed, TimeUnit unit) {
    this.unit = unit;
    random = new Random(seed);
    start = pick(STARTS);
    WatermarkConfig unguarded =
        WatermarkConfig.defaults()
            .withoutMaxFutureSkew()
            .withTimeUnit(unit)
            .withMaxLateness(duration())
            .withMinAdvance(duration())
            .withLatePolicy(List.of(LatePolicy.values()).get(random.nextInt(3)));
    config = random.nextInt(3) == 0 ? unguarded.withMaxFutureSkew(duration()) : unguarded;
    times = new long[random.nextInt(20) == 0 ? 6000 : random.nextInt(600)];
    long bound = config.maxLatenessUnits();
    int oddOneIn = (int) pick(new long[] {2, 10, 60, 1000});
    int wildOneIn = (int) pick(new long[] {3, 30, 1_000_000});
    int stepOneIn = (int) pick(new long[] {1, 1, 3, 50});
    long front = start;
    for (int i = 0; i < times.length; i++) {
      if (random.nextInt(stepOneIn) == 0 && front != Long.MAX_VALUE) {
        front++;
      }
      if (random.nextInt(oddOneIn) != 0) {
        times[i] = front;
      } else if (random.nextInt(wildOneIn) == 0) {
        times[i] =
            pick(
                new long[] {
                  NO_TIME,
                  NO_TIME,
                  pick(STARTS),
                  front - pick(DURATIONS),
                  front + pick(DURATIONS),
                  random.nextLong()
                });
      } else {
        times[i] = front - pick(new long[] {bound, bound, bound / 2, 0}) + 20 - random.nextInt(150);
      }
    }
  }

  Duration duration() {
    return Duration.of(pick(DURATIONS), unit.toChronoUnit());
  }

  /** Returns whole milliseconds that the unit can hold, as an epoch or a threshold. */
  Duration interval() {
    return duration().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Returns a clock reading near the stream, which may well lie before the last one. */
  long clock() {
    return unit == TimeUnit.MILLISECONDS
        ? start + random.nextInt(400)
        : unit.toMillis(start) + random.nextInt(3) - 1;
  }

  /** Returns a batch of random length that starts at {@code from}. */
  long[] batchAt(int from) {
    int length = random.nextInt((int) pick(new long[] {3, 40, 140, 700, 10_000}));
    return Arrays.copyOfRange(times, from, Math.min(times.length, from + length));
  }

  private long pick(long[] values) {
    return values[random.nextInt(values.length)];
  }
}
