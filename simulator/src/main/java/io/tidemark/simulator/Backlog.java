package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.simulator.engine.Deployment;
import java.util.LongSummaryStatistics;

/**
 * A trace that is all in the log when its job starts. A task gets its partitions in turn, a fetch
 * of each.
 */
final class Backlog {
  /** Kafka's {@code max.partition.fetch.bytes}. */
  private static final double FETCH_BYTES = 1 << 20;

  private static final double LEAST_RECORD_BYTES = 8;
  private static final double LEAST_RATE = 1000;

  /** The idle timers run while a task waits for its first fetch. */
  private static final long FIRST_FETCH_MILLIS = 1000;

  private final Records records;
  private final long[] sizes;
  private final int tasks;
  private final long fetch;
  private final double millisEach;

  Backlog(Records records, Deployment deployment) {
    this.records = records;
    sizes = new long[records.partitions()];
    LongSummaryStatistics clocks = new LongSummaryStatistics();
    for (Block block : records) {
      for (int i = 0; i < block.size; i++) {
        sizes[block.partition(i)]++;
        long clock = block.arrivals[i] == NO_TIME ? block.times[i] : block.arrivals[i];
        if (clock != NO_TIME) {
          clocks.accept(clock);
        }
      }
    }
    double seconds = Math.max(1, ((double) clocks.getMax() - (double) clocks.getMin()) / 1000);
    double rate =
        deployment.catchUpRate() > 0
            ? (double) deployment.catchUpRate()
            : Math.max(LEAST_RATE, 2 * (double) records.size() / seconds);
    millisEach = 1000 / rate;
    // One task makes the partitions wait longest.
    tasks = Math.max(1, deployment.sourceTasks());
    fetch = (long) Math.ceil(FETCH_BYTES / Math.max(LEAST_RECORD_BYTES, records.leastBytesEach()));
  }

  /**
   * Returns the records in the order in which the tasks get to them, which is their new arrival.
   */
  Records asFetched(boolean largestFirst, SpillFile file) {
    long[] taken = new long[sizes.length];
    long[] next = new long[sizes.length];
    Records timed =
        records.changedBy(
            block -> {
              for (int i = 0; i < block.size; i++) {
                int partition = block.partition(i);
                if (taken[partition] % fetch == 0) {
                  next[partition] = readBefore(partition, taken[partition], largestFirst);
                }
                taken[partition]++;
                long before = next[partition]++;
                block.arrivals[i] =
                    before == 0 ? 0 : FIRST_FETCH_MILLIS + (long) ((double) before * millisEach);
              }
            });
    return Spool.merge(timed, Spool.Cursor::arrival, file);
  }

  /**
   * How many records its task reads before the fetch that starts at this index of the partition.
   */
  private long readBefore(int partition, long index, boolean largestFirst) {
    long before = 0;
    for (int other = partition % tasks; other < sizes.length; other += tasks) {
      boolean earlier =
          sizes[other] == sizes[partition]
              ? other < partition
              : (sizes[other] > sizes[partition]) == largestFirst;
      before += Math.min(sizes[other], earlier ? index + fetch : index);
    }
    return before;
  }
}
