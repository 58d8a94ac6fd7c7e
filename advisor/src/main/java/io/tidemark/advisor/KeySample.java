package io.tidemark.advisor;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import java.util.function.LongPredicate;

/**
 * Some of a trace's keys, picked by their hash, so that a long trace's windows are quick to try.
 */
record KeySample(long greatestRank) implements LongPredicate {
  static final KeySample ALL = new KeySample(Long.MAX_VALUE);

  private static final long RECORDS = 500_000;
  private static final int FEWEST_KEYS = 64;

  /** About 500,000 records, and at least 64 keys. */
  static KeySample of(Records records) {
    if (records.size() <= RECORDS) {
      return ALL;
    }
    LongAVLTreeSet leastRanks = new LongAVLTreeSet();
    long lastOfFewest = Long.MAX_VALUE;
    for (Block block : records) {
      for (int i = 0; i < block.size; i++) {
        long rank = rank(block.keys[i]);
        if (rank < lastOfFewest && leastRanks.add(rank) && leastRanks.size() > FEWEST_KEYS) {
          leastRanks.remove(leastRanks.lastLong());
          lastOfFewest = leastRanks.lastLong();
        }
      }
    }
    return new KeySample(Math.max(lastOfFewest, Long.MAX_VALUE / records.size() * RECORDS));
  }

  @Override
  public boolean test(long key) {
    return rank(key) <= greatestRank;
  }

  private static long rank(long key) {
    return HashCommon.murmurHash3(key) >>> 1;
  }
}
