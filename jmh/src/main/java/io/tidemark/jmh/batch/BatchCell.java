package io.tidemark.jmh.batch;

import io.tidemark.jmh.internal.TimedCell;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** A cell of {@link BatchCostBenchmark} in a paired fork. A peer warms up in each of its loops. */
final class BatchCell implements TimedCell {
  private static final int DECIDING_LAPS = 31;

  private final LapCounts counts = new LapCounts();
  private final boolean judges;
  private Lap[] ways;

  BatchCell(List<Lap> ways, boolean judges) {
    this.ways = ways.toArray(Lap[]::new);
    this.judges = judges;
  }

  @Override
  public long lap() {
    for (Lap way : ways) {
      way.runOn(counts);
    }
    return ways[0].batches();
  }

  @Override
  public void settle() {
    ways =
        new Lap[] {Stream.of(ways).reduce((a, b) -> quicker(a, b, System::nanoTime)).orElseThrow()};
  }

  /** The way that {@link #settle} has kept. */
  Lap way() {
    return ways[0];
  }

  /** They take turns, so both share each swing of the machine, and the median lead decides. */
  static Lap quicker(Lap first, Lap second, LongSupplier nanoClock) {
    LapCounts unreported = new LapCounts();
    long[] leads = new long[DECIDING_LAPS];
    for (int turn = 0; turn < leads.length; turn++) {
      long start = nanoClock.getAsLong();
      first.runOn(unreported);
      long between = nanoClock.getAsLong();
      second.runOn(unreported);
      leads[turn] = (nanoClock.getAsLong() - between) - (between - start);
    }
    Arrays.sort(leads);
    return leads[DECIDING_LAPS / 2] >= 0 ? first : second;
  }

  @Override
  public long lapBytes() {
    return counts.lapBytes;
  }

  @Override
  public double lateShare() {
    return judges ? (double) counts.lateRecords / counts.records : Double.NaN;
  }
}
