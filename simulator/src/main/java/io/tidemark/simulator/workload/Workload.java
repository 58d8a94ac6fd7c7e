package io.tidemark.simulator.workload;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/**
 * The shapes of generated stream. "The bound" is the maxLateness that a stream is generated for.
 * Safe from any thread.
 */
public enum Workload {
  /** In order, one record a millisecond. A late record misses W by up to another bound. */
  STEADY,

  /** Each on-time record is delayed by a uniform amount within the bound. */
  JITTER,

  /** Pareto delays: most are a few milliseconds, and a late record can be days behind. */
  HEAVY_TAIL,

  /** Bursts of about 500 records at 50 a millisecond, with pauses of about half a second. */
  BURSTS,

  /** History read at one record a millisecond, of which 1,000 records span twice the bound. */
  BACKFILL,

  /**
   * Eight senders on a network: a record arrives about every 50 ms, after its sender's own latency
   * and a Pareto delay. A late record is from the far end of those delays.
   */
  SENDERS,

  /** A reading about every five minutes, in order. A late one misses W by up to an hour. */
  SENSOR,

  /**
   * In order, 0.4 of minAdvance apart, so that every third record moves W and none jumps past it.
   * With a minAdvance below 3 ms, or above an hour, the records are 40 ms apart.
   */
  EVEN;

  /** The greatest maxLateness that a stream can be generated for. */
  public static final Duration MAX_BOUND = Duration.ofDays(365);

  static final long START = 1_767_225_600_000L; // 2026-01-01T00:00:00Z
  private static final long LONGEST_DELAY = Duration.ofDays(30).toMillis();
  private static final double PARETO_SHAPE = 1.2;

  /** Returns the name used in parameters and result files, such as {@code heavy-tail}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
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
    config.requireMillis("A generated workload");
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
      front += gap(random, config);
      if (i > 0 && random.nextInt(records - i) < lateLeft) {
        lateLeft--;
        times[i] = reference.currentWatermark() - 1 - miss(random, bound);
      } else {
        do {
          times[i] = front - delay(random, bound);
        } while (times[i] < reference.currentWatermark());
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

  /**
   * Returns the least bound that suits this shape. About 1% of its delays, as first drawn, go past
   * it; {@link #generate} still places the late records itself. It is zero for a shape that is in
   * order, or whose delays scale with the bound.
   */
  public Duration tightBound() {
    return this == SENDERS ? Duration.ofMillis(300) : Duration.ZERO;
  }

  /** How far event time moves on before a record. */
  private long gap(Random random, WatermarkConfig config) {
    return switch (this) {
      case STEADY, JITTER, HEAVY_TAIL -> 1;
      case BURSTS -> {
        int draw = random.nextInt(500);
        yield draw == 0 ? uniform(random, 980) : draw <= 10 ? 1 : 0;
      }
      case BACKFILL -> config.maxLateness().toMillis() / 500 + 1;
      case SENDERS -> (long) (-50 * StrictMath.log(1 - random.nextDouble()));
      case SENSOR -> 299_000 + uniform(random, 2000);
      case EVEN -> {
        long step = config.minAdvance().toMillis();
        yield step < 3 || step > 3_600_000 ? 40 : step * 2 / 5;
      }
    };
  }

  /** How far a record lies behind the front. A delay that would make it late is drawn again. */
  private long delay(Random random, long bound) {
    return switch (this) {
      case JITTER -> uniform(random, bound);
      case HEAVY_TAIL -> Math.min(bound, pareto(random, 20));
      case SENDERS -> 10L * random.nextInt(8) + pareto(random, 8);
      default -> 0;
    };
  }

  /** How far a late record lies behind the last late millisecond. */
  private long miss(Random random, long bound) {
    return switch (this) {
      case HEAVY_TAIL -> pareto(random, bound);
      case SENDERS -> pareto(random, 100);
      case SENSOR -> uniform(random, 3_600_000);
      default -> uniform(random, bound);
    };
  }

  private static long uniform(Random random, long greatest) {
    return (long) (random.nextDouble() * (greatest + 1));
  }

  private static long pareto(Random random, long scale) {
    double factor = StrictMath.pow(1 - random.nextDouble(), -1 / PARETO_SHAPE) - 1;
    return Math.min(LONGEST_DELAY, (long) (factor * scale));
  }
}
