package io.tidemark.workloads.diagnose;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/** Records that are told by their line and their time, since a line of JSON can hold many. */
final class RecordSet implements ClockFault.Marks {
  private final LongOpenHashSet keys = new LongOpenHashSet();

  void add(long time, long line) {
    keys.add(key(time, line));
  }

  @Override
  public boolean test(int partition, long time, long arrival, long line) {
    return keys.contains(key(time, line));
  }

  private static long key(long time, long line) {
    return line * 0x9E3779B97F4A7C15L + time;
  }
}
