package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;

/**
 * What happened to each record of a block, by its index there. Any time may be {@code NO_TIME}. An
 * instance belongs to its replay's thread, and is filled anew for each block.
 */
public final class BlockOutcome {
  private static final boolean[] NONE = new boolean[Block.CAPACITY];

  /** The event time that counts: a record that the future guard sets aside has none. */
  public final long[] times;

  /** The clock, with this record. */
  public final long[] clocks;

  /** The time by which a window had to end to be closed when the record came. */
  public final long[] horizons;

  /** The time below which its partition's records are late, with this record. */
  public final long[] lateBelow;

  final boolean[] dropped;
  final boolean[] lost;

  BlockOutcome(int capacity) {
    times = new long[capacity];
    clocks = new long[capacity];
    horizons = new long[capacity];
    lateBelow = new long[capacity];
    dropped = new boolean[capacity];
    lost = new boolean[capacity];
  }

  /** Makes every record kept. A copy is quick even before the JIT has seen it. */
  void clear() {
    System.arraycopy(NONE, 0, dropped, 0, dropped.length);
    System.arraycopy(NONE, 0, lost, 0, lost.length);
  }

  /** Returns whether the record is late, whatever its windows did with it. */
  public boolean isLate(int index) {
    return times[index] < lateBelow[index] && times[index] != NO_TIME;
  }

  /** Returns whether the record is in no window's result. */
  public boolean isDropped(int index) {
    return dropped[index];
  }

  /** Returns whether the record is dropped, or misses some of its windows. */
  public boolean isLost(int index) {
    return lost[index];
  }
}
