package io.tidemark.core.block;

import java.util.Iterator;
import java.util.function.Function;

/**
 * Consecutive records, a column for each of their values. The first {@link #size} elements count.
 * An instance belongs to one thread, and is filled again and again.
 */
public final class Block {
  /** The most records in a block. */
  public static final int CAPACITY = 4096;

  /** The key of every record in a trace without a key column. */
  public static final long NO_KEY = 0;

  /** The key of a record that has none, in a trace with a key column. */
  public static final long NULL_KEY = Long.MIN_VALUE;

  /** Event times in epoch milliseconds, or {@code NO_TIME}. */
  public final long[] times;

  /** Arrival times in epoch milliseconds, or {@code NO_TIME}. */
  public final long[] arrivals;

  /** Partitions, counted from 0. */
  public final long[] partitions;

  /** Hashes of the keys. Records share windows if they share this number. */
  public final long[] keys;

  /** The lines on which the records start, from 1. One line of JSON can hold many. */
  public final long[] lines;

  /** Each record's index among all, in the order in which they were read. */
  public final long[] positions;

  /** The number of records. */
  public int size;

  final long[][] columns;

  /** Makes an empty block. */
  public Block() {
    this(CAPACITY);
  }

  /** Makes an empty block of another size. */
  public Block(int capacity) {
    columns = new long[6][capacity];
    times = columns[0];
    arrivals = columns[1];
    partitions = columns[2];
    keys = columns[3];
    lines = columns[4];
    positions = columns[5];
  }

  /** Returns a record's partition. */
  public int partition(int index) {
    return (int) partitions[index];
  }

  /** Returns whether there is no room for another record. */
  public boolean isFull() {
    return size == times.length;
  }

  /** Appends a record. The block must not be full. */
  public void add(int partition, long time, long arrival, long key, long line, long position) {
    times[size] = time;
    arrivals[size] = arrival;
    partitions[size] = partition;
    keys[size] = key;
    lines[size] = line;
    positions[size++] = position;
  }

  void add(Block other, int index) {
    for (int column = 0; column < columns.length; column++) {
      columns[column][size] = other.columns[column][index];
    }
    size++;
  }

  /** Returns the block that each step fills. A stream's iterator would fill it a step early. */
  static <T> Iterator<Block> each(Iterator<T> steps, Function<T, Block> fill) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return steps.hasNext();
      }

      @Override
      public Block next() {
        return fill.apply(steps.next());
      }
    };
  }
}
