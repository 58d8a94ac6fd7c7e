package io.tidemark.jmh.batch;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The laps that are run before a subject is timed. */
final class Rehearsal {
  /** Long enough for two cold laps to be compiled. */
  static final long RACE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

  private static final int DECIDING_LAPS = 31;
  private static final long MOST_COMPILING_NANOS = TimeUnit.SECONDS.toNanos(10);

  private Rehearsal() {}

  /** Returns the quickest of some laps over one stream. Each race lasts at least this long. */
  static Lap quickest(List<Lap> laps, long raceNanos, LongSupplier nanoClock) {
    return laps.stream().reduce((a, b) -> quicker(a, b, raceNanos, nanoClock)).orElseThrow();
  }

  /** They take turns, so both share each swing of the machine. The last turns' median decides. */
  private static Lap quicker(Lap first, Lap second, long raceNanos, LongSupplier nanoClock) {
    long[] leads = new long[DECIDING_LAPS];
    long start = nanoClock.getAsLong();
    long end = start;
    for (int turn = 0; turn < DECIDING_LAPS || end - start < raceNanos; turn++) {
      long before = end;
      first.runWhole();
      long between = nanoClock.getAsLong();
      second.runWhole();
      end = nanoClock.getAsLong();
      leads[turn % DECIDING_LAPS] = (end - between) - (between - before);
    }
    Arrays.sort(leads);
    return leads[DECIDING_LAPS / 2] >= 0 ? first : second;
  }

  /**
   * Runs laps until one allocates nothing. Vector code allocates until C2 has compiled it, which
   * takes longer than a short warm-up. A subject that goes on allocating is timed as it is.
   */
  static void untilCompiled(Lap lap, LongSupplier nanoClock) {
    long start = nanoClock.getAsLong();
    long bytes;
    do {
      bytes = lap.runWhole();
    } while (bytes >= lap.batches() && nanoClock.getAsLong() - start < MOST_COMPILING_NANOS);
  }
}
