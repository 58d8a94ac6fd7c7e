package io.tidemark.enginetests;

import io.tidemark.core.EventTime;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Draws traces and windows. Every span is a few milliseconds, so that times often fall exactly on a
 * window's end, the watermark, a tick or the end of a timeout.
 */
final class Seeded {
  /** Multiplies the number of seeds, for a longer search than the build has time for. */
  static final int ROUNDS = Integer.getInteger("tidemark.rounds", 1);

  private static final long EPOCH = 1_700_000_000_000L;
  private static final int PARTITIONS = 4;

  private final long seed;
  private final Random random;

  private Seeded(long seed) {
    this.seed = seed;
    // The first draws of neighbouring seeds are alike unless the seeds are spread.
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  static List<Trial> trials(int seeds, Function<Seeded, Trial> draw) {
    return LongStream.rangeClosed(1, (long) seeds * ROUNDS)
        .mapToObj(Seeded::new)
        .map(draw)
        .toList();
  }

  static Seeded of(long seed) {
    return new Seeded(seed);
  }

  Trial trial(Trace trace, Setup job) {
    return new Trial("seed " + seed, trace, job);
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** A hopping window's size need not be a multiple of its slide. */
  WindowShape windows(WindowShape.Kind kind) {
    return switch (kind) {
      case TUMBLING -> WindowShape.tumbling(between(2, 10));
      case HOPPING -> WindowShape.hopping(between(5, 12), between(2, 4));
      case SESSION -> WindowShape.session(between(2, 6));
    };
  }

  /**
   * Partitions that each lag by their own amount, fall silent for a while and return. The last one
   * starts late, and now and then all are silent together.
   */
  Trace fitfulPartitions(int records) {
    long clock = EPOCH + between(0, 999);
    int[] lags = random.ints(PARTITIONS, 0, 10).toArray();
    long[] silentUntil = new long[PARTITIONS];
    silentUntil[PARTITIONS - 1] = clock + between(10, 60);
    Trace trace = new Trace();
    for (int added = 0; added < records; ) {
      clock += oneIn(60) ? between(5, 40) : between(0, 1);
      int partition = random.nextInt(PARTITIONS);
      if (clock >= silentUntil[partition]) {
        // An arrival that steps back must not turn the clock back.
        long arrival = oneIn(20) ? clock - between(1, 3) : clock;
        trace.add(arrival - lags[partition] - transit(), arrival, partition, key(3));
        added++;
        if (oneIn(20)) {
          silentUntil[partition] = clock + between(5, 50);
        }
      }
    }
    return trace;
  }

  /**
   * Many records and keys in few intervals, for an engine whose cost is in its triggers.
   *
   * @param pattern a character for each interval: {@code #} has records and {@code .} has none
   */
  Trace bursts(String pattern, int interval, int recordsPerMillisecond) {
    long start = (EPOCH / interval + between(0, 999)) * interval;
    Trace trace = new Trace();
    for (int elapsed = 0; elapsed < pattern.length() * interval; elapsed++) {
      if (pattern.charAt(elapsed / interval) == '#') {
        long arrival = start + elapsed;
        for (int i = 0; i < recordsPerMillisecond; i++) {
          String key = key(4 * recordsPerMillisecond);
          trace.add(arrival - between(0, 5 * interval), arrival, random.nextInt(PARTITIONS), key);
        }
      }
    }
    return trace;
  }

  /**
   * Ten steps of 60 records. Each partition lags half a step more than the one before. The slowest
   * is silent for four steps, and a few records have no time.
   *
   * @param keys 0 to give each record a key of its own
   */
  Trace skewedPartitions(int step, int keys) {
    long start = EPOCH / step * step;
    Trace trace = new Trace();
    for (int i = 0; i < 600; i++) {
      long arrival = start + (long) i * step / 60;
      int partition = random.nextInt(i / 60 >= 3 && i / 60 < 7 ? PARTITIONS - 1 : PARTITIONS);
      long time =
          arrival - (long) partition * step / 2 - between(0, oneIn(4) ? 5 * step : step / 4);
      trace.add(
          i % 97 == 50 ? EventTime.NO_TIME : time,
          arrival,
          partition,
          keys == 0 ? "k" + i : key(keys));
    }
    return trace;
  }

  private int transit() {
    return oneIn(3) ? between(0, 30) : between(0, 3);
  }

  private String key(int keys) {
    return "k" + random.nextInt(keys);
  }
}
