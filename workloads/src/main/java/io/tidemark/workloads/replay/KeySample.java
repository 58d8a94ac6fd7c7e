package io.tidemark.workloads.replay;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;

/** Picks some of a trace's keys by their hash, so that a long trace's windows are quick to try. */
final class KeySample {
  static final long RECORDS = 500_000;
  private static final int FEWEST_KEYS = 64;

  private final LongAVLTreeSet leastRanks = new LongAVLTreeSet();
  private long lastOfFewest = Long.MAX_VALUE;
  private long records;

  void add(long key) {
    records++;
    long rank = rank(key);
    if (rank < lastOfFewest && leastRanks.add(rank) && leastRanks.size() > FEWEST_KEYS) {
      leastRanks.remove(leastRanks.lastLong());
      lastOfFewest = leastRanks.lastLong();
    }
  }

  /** The greatest rank in a sample of about {@link #RECORDS} records and at least 64 keys. */
  long greatestRank() {
    return records <= RECORDS
        ? Long.MAX_VALUE
        : Math.max(lastOfFewest, Long.MAX_VALUE / records * RECORDS);
  }

  static long rank(long key) {
    return HashCommon.murmurHash3(key) >>> 1;
  }
}
