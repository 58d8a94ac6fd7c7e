package io.tidemark.simulator.loss;

import static io.tidemark.core.text.Durations.DAY;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;
import static io.tidemark.core.text.Durations.SECOND;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The bounds and timeouts that are worth showing. Each array rises. Safe from any thread. */
public final class RoundBounds {
  private static final int NEIGHBOURS = 3;

  private RoundBounds() {}

  /** 0, about each power of ten, the advised bound and the greatest. */
  public static long[] coarse(long greatest, long advised) {
    LongStream round =
        LongStream.of(0, 10, 100, SECOND, 10 * SECOND, MINUTE, 10 * MINUTE, HOUR, DAY, 7 * DAY);
    return join(round.filter(bound -> bound < greatest), advised, greatest);
  }

  /** The coarse bounds, and steps of a fifth. */
  public static long[] fine(long greatest, long advised) {
    LongStream steps =
        DoubleStream.iterate(1, bound -> bound < (double) greatest, bound -> bound * 1.2)
            .mapToLong(bound -> (long) bound);
    return join(steps, coarse(greatest, advised));
  }

  /** 0, the advised bound, the greatest, and a few round ones to either side of the advised. */
  public static long[] around(long greatest, long advised) {
    long[] below = round().filter(bound -> bound < (advised == 0 ? greatest : advised)).toArray();
    LongStream lower = LongStream.of(below).skip(Math.max(0, below.length - NEIGHBOURS));
    LongStream higher =
        round().filter(b -> advised > 0 && b > advised && b < greatest).limit(NEIGHBOURS);
    return join(LongStream.concat(lower, higher), 0, advised, greatest);
  }

  /** What a person would type: two or three to each power of ten. */
  public static LongStream round() {
    return LongStream.concat(
        LongStream.of(10, 20, 50, 100, 200, 500),
        LongStream.concat(
            LongStream.of(SECOND, MINUTE)
                .flatMap(unit -> LongStream.of(1, 2, 5, 10, 30).map(count -> count * unit)),
            LongStream.of(HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 30 * DAY)));
  }

  /** All of these, each once. */
  public static long[] join(LongStream some, long... more) {
    return LongStream.concat(some, LongStream.of(more)).distinct().sorted().toArray();
  }
}
