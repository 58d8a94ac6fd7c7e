package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

/** Consecutive records, so that each finder runs over them in a loop of its own. */
final class Block {
  private static final int RECORDS = 1024;
  private static final long FURTHEST = 1L << 60;

  final int[] partitions = new int[RECORDS];
  final long[] times = new long[RECORDS];
  final long[] arrivals = new long[RECORDS];
  final long[] lines = new long[RECORDS];
  int size;

  /** The number of records before these. */
  long before;

  /** Keeps a time within 36 million years, so that no sum or difference of two overflows. */
  static long tame(long time) {
    return time == NO_TIME ? time : Math.max(-FURTHEST, Math.min(time, FURTHEST));
  }

  /** Returns whether the block is now full. */
  boolean add(int partition, long time, long arrival, long line) {
    partitions[size] = partition;
    times[size] = tame(time);
    arrivals[size] = tame(arrival);
    lines[size] = line;
    return ++size == RECORDS;
  }

  void clear() {
    before += size;
    size = 0;
  }
}
