package io.tidemark.simulator;

import io.tidemark.core.WatermarkManager;
import io.tidemark.core.block.Spool;
import io.tidemark.simulator.engine.Job;
import java.util.List;

/**
 * Tells future records by their batch's clock, so that every figure sets the same ones aside as the
 * strategies do. That clock lies ahead in the trace, so each partition is read a batch in advance.
 */
final class FutureRecords {
  private static final class Ahead {
    final Spool.Cursor cursor;
    final ReplayClock clock = new ReplayClock();
    int leftInBatch;

    Ahead(Spool partition) {
      cursor = partition.cursor();
    }
  }

  private final WatermarkManager rule;
  private final int batchSize;
  private final List<Ahead> partitions;

  FutureRecords(List<Spool> byPartition, Job job) {
    rule = new WatermarkManager(0, job.config());
    batchSize = job.batchSize();
    partitions = byPartition.stream().map(Ahead::new).toList();
  }

  /** Must be asked of every record in turn. */
  boolean isFuture(int partition, long time) {
    Ahead ahead = partitions.get(partition);
    if (ahead.leftInBatch == 0) {
      for (; ahead.leftInBatch < batchSize && ahead.cursor.next(); ahead.leftInBatch++) {
        ahead.clock.see(ahead.cursor.time(), ahead.cursor.arrival());
      }
    }
    ahead.leftInBatch--;
    return time > rule.futureLimit(ahead.clock.getAsLong());
  }
}
