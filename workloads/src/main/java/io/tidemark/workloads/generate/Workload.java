package io.tidemark.workloads.generate;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * The shapes of generated stream. "The bound" is the maxLateness that a stream is generated for.
 * Safe from any thread.
 */
public enum Workload {
  /** In order, one record a millisecond. A late record misses W by up to another bound. */
  STEADY,

  /** Each on-time record is delayed by a uniform amount within the bound. */
  JITTER {
    @Override
    long delay(Random random, long bound) {
      return uniform(random, bound);
    }
  },

  /** Pareto delays: most are a few milliseconds, and a late record can be days behind. */
  HEAVY_TAIL {
    @Override
    long delay(Random random, long bound) {
      return Math.min(bound, pareto(random, 20));
    }

    @Override
    long miss(Random random, long bound) {
      return pareto(random, bound);
    }
  },

  /** Bursts of about 500 records at 50 a millisecond, with pauses of about half a second. */
  BURSTS {
    @Override
    long gap(Random random, long bound) {
      int draw = random.nextInt(500);
      return draw == 0 ? uniform(random, 980) : draw <= 10 ? 1 : 0;
    }
  },

  /** History read at one record a millisecond, of which 1,000 records span twice the bound. */
  BACKFILL {
    @Override
    long gap(Random random, long bound) {
      return bound / 500 + 1;
    }
  };

  /** The greatest maxLateness that a stream can be generated for. */
  public static final Duration MAX_BOUND = Duration.ofDays(365);

  private static final long START = 1_767_225_600_000L; // 2026-01-01T00:00:00Z
  private static final long LONGEST_DELAY = Duration.ofDays(30).toMillis();
  private static final double PARETO_SHAPE = 1.2;

  /** Returns the name used in parameters and result files, such as {@code heavy-tail}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Returns the shape with this {@link #label}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Workload labelled(String label) {
    for (Workload workload : values()) {
      if (workload.label().equals(label)) {
        return workload;
      }
    }
    throw new IllegalArgumentException(
        "unknown workload '%s'; choose from %s"
            .formatted(
                label,
                Arrays.stream(values()).map(Workload::label).collect(Collectors.joining(", "))));
  }

  /**
   * Generates a stream in which {@code per-record}, under {@code config}, finds exactly {@code
   * round(lateRate * records)} records late, at random places. The first record is never late. The
   * same arguments give the same stream on every JVM.
   *
   * @throws IllegalArgumentException if {@code records} is negative, {@code lateRate} is not at
   *     least 0 and below 1, or the bound is above {@link #MAX_BOUND}
   */
  public EventStream generate(int records, double lateRate, WatermarkConfig config, long seed) {
    if (records < 0) {
      throw new IllegalArgumentException("records must not be negative: " + records);
    }
    if (!(lateRate >= 0 && lateRate < 1)) {
      throw new IllegalArgumentException("lateRate must be at least 0 and below 1: " + lateRate);
    }
    if (config.maxLateness().compareTo(MAX_BOUND) > 0) {
      throw new IllegalArgumentException(
          "maxLateness must be at most 365 days for a generated stream: " + config.maxLateness());
    }
    // Late records are placed behind the real W, since "more than the bound behind" is not enough
    // while minAdvance holds W back.
    WatermarkManager reference = new WatermarkManager(0, config.withoutMaxFutureSkew());
    Random random = new Random(seed);
    long bound = config.maxLateness().toMillis();
    long lateLeft = Math.round(lateRate * records);
    long[] times = new long[records];
    long[] arrivals = new long[records];
    long front = START;
    for (int i = 0; i < records; i++) {
      front += gap(random, bound);
      if (i > 0 && random.nextInt(records - i) < lateLeft) {
        lateLeft--;
        times[i] = reference.currentWatermark() - 1 - miss(random, bound);
      } else {
        times[i] = front - delay(random, bound);
        reference.update(times[i]);
      }
      arrivals[i] = front;
    }
    if (this == BACKFILL) {
      long historyEnd = front;
      Arrays.setAll(arrivals, i -> historyEnd + i);
    }
    return new EventStream(times, arrivals);
  }

  /** How far event time moves on before a record. */
  long gap(Random random, long bound) {
    return 1;
  }

  /** How far an on-time record lies behind the front; at most the bound. */
  long delay(Random random, long bound) {
    return 0;
  }

  /** How far a late record lies behind the last late millisecond. */
  long miss(Random random, long bound) {
    return uniform(random, bound);
  }

  private static long uniform(Random random, long greatest) {
    return (long) (random.nextDouble() * (greatest + 1));
  }

  private static long pareto(Random random, long scale) {
    double factor = StrictMath.pow(1 - random.nextDouble(), -1 / PARETO_SHAPE) - 1;
    return Math.min(LONGEST_DELAY, (long) (factor * scale));
  }
}
