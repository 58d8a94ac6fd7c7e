package io.tidemark.jmh.batch;

import io.tidemark.jmh.internal.Entrant;
import java.util.List;

/** A cell of {@link BatchCostBenchmark} in a paired fork. A peer warms up in each of its loops. */
final class BatchEntrant implements Entrant {
  private final LapCounts counts = new LapCounts();
  private final boolean judges;
  private Lap[] ways;

  BatchEntrant(List<Lap> ways, boolean judges) {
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
    ways = new Lap[] {Rehearsal.quickest(List.of(ways), 0, System::nanoTime)};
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
