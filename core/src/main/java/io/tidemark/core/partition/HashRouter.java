package io.tidemark.core.partition;

import java.util.Arrays;
import java.util.Objects;

/**
 * Assigns keys to partitions by {@code hashCode}, and arrays by their contents, so equal keys
 * always meet the same one. Immutable, so safe from any thread.
 */
public final class HashRouter {
  private final int partitions;

  /**
   * Creates a router.
   *
   * @throws IllegalArgumentException if {@code partitions} is below 1
   */
  public HashRouter(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException("partitions must be at least 1: " + partitions);
    }
    this.partitions = partitions;
  }

  /** Returns the number of partitions. */
  public int partitions() {
    return partitions;
  }

  /** Returns the partition of a key, from 0 to {@code partitions() - 1}. */
  public int partitionOf(Object key) {
    boolean isArray = Objects.requireNonNull(key, "key").getClass().isArray();
    int hash = isArray ? Arrays.deepHashCode(new Object[] {key}) : key.hashCode();
    // MurmurHash3's finalizer: ids that differ by a multiple of the partition count still spread.
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    hash ^= hash >>> 16;
    return (int) ((Integer.toUnsignedLong(hash) * partitions) >>> 32);
  }
}
