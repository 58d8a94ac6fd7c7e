package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Random settings and a stream for the paths of {@code exact}. It changes its spacing and disorder
 * every so often, so that the path changes. It follows the reference's W, and so can put records on
 * either side of W, of the ceiling, of the band's edges and of the limits of narrowing.
 */
final class PacedStream {
  private static final long NOW = 1_767_225_600_000L;
  private static final long[] STARTS = {
    NOW,
    NOW,
    0,
    -NOW,
    (NOW | 0x7fff_ffffL) - 50_000,
    (NOW | 0xffff_ffffL) - 50_000,
    -50_000,
    NOW * 1_000_000,
    -(1L << 61) - 50_000,
    (1L << 62) - 50_000,
    (3L << 61) - 50_000,
    Long.MAX_VALUE - 100_000
  };
  private static final long[] BOUNDS = {0, 1, 219, 219, 5000, 60_000, 60_000, 1L << 31, 1L << 40};
  private static final long[] STEPS = {0, 0, 1, 100, 100, 100, 1000, 1L << 33};
  private static final long[] GAPS = {1, 5, 40, 60, 60, 101, 300_000, 1L << 27, 1L << 33};
  private static final long[] FAR = {
    1L << 31, 1L << 32, 1L << 33, 1L << 52, 1L << 48, Long.MIN_VALUE
  };

  final Random random;
  final WatermarkConfig config;
  final long bound;
  final long step;

  /** The clock, which stands still, so that {@link #next} knows which records are future. */
  final long clock;

  private final WatermarkManager reference;
  private long front;
  private long max = NO_TIME;

  private int phaseLeft;
  private long gap;
  private boolean even;
  private long delay;
  private int edgeOneIn;
  private int wildOneIn;

  PacedStream(long seed) {
    random = new Random(seed);
    TimeUnit unit = Harness.UNITS.get((int) (seed % Harness.UNITS.size()));
    front = pick(STARTS);
    bound = pick(BOUNDS);
    step = pick(STEPS);
    clock = unit.toMillis(front);
    WatermarkConfig unguarded =
        WatermarkConfig.defaults()
            .withoutMaxFutureSkew()
            .withTimeUnit(unit)
            .withMaxLateness(Duration.of(bound, unit.toChronoUnit()))
            .withMinAdvance(Duration.of(step, unit.toChronoUnit()));
    config =
        random.nextInt(3) == 0
            ? unguarded.withMaxFutureSkew(
                Duration.of(pick(200_000, 1L << 31, 1L << 50), unit.toChronoUnit()))
            : unguarded;
    reference = new WatermarkManager(0, config, () -> clock, warning -> {});
  }

  long[] next(int records) {
    long[] times = new long[records];
    for (int i = 0; i < records; i++) {
      if (phaseLeft-- == 0) {
        changePhase();
      }
      times[i] = draw();
      reference.update(times[i]);
      if (times[i] <= reference.futureLimit(clock)) {
        max = Math.max(max, times[i]);
      }
    }
    return times;
  }

  /** Returns a batch length at or near one at which the path changes. */
  int batchLength() {
    return (int) pick(1, 10, 27, 60, 100, 251, 500, 1000, 1000, 1000, 1023, 2047)
        + random.nextInt(10);
  }

  private void changePhase() {
    phaseLeft = (int) pick(300, 3000, 6000);
    gap = pick(GAPS);
    even = random.nextInt(4) == 0;
    delay = pick(0, 0, gap, 4 * gap, bound / 4);
    edgeOneIn = (int) pick(2, 3, 15, 100, 100, 1000, Integer.MAX_VALUE, Integer.MAX_VALUE);
    wildOneIn = (int) pick(20, 500, 3000, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  private long draw() {
    long rise = even ? gap : random.nextLong(2 * gap + 1);
    front = front + rise < front ? Long.MAX_VALUE : front + rise;
    long watermark = reference.currentWatermark();
    long beside = random.nextInt(3) - 1L;
    if (random.nextInt(wildOneIn) == 0) {
      long far = pick(FAR) - pick(0, 5000) + beside;
      // A record far ahead ends the stream's use unless the guard sets it aside, so it is rare.
      boolean ahead = random.nextInt(config.maxFutureSkew().isPresent() ? 3 : 100) == 0;
      long future = reference.futureLimit(clock) + beside;
      return ahead ? pick(front + far, future) : pick(NO_TIME, front - far, NO_TIME + 1 + step);
    } else if (watermark != NO_TIME && random.nextInt(edgeOneIn) == 0) {
      return pick(watermark, max - bound, max - bound - step, watermark + bound + step, max + step)
          + beside;
    }
    return front - random.nextLong(delay + 1);
  }

  private long pick(long... values) {
    return values[random.nextInt(values.length)];
  }
}
