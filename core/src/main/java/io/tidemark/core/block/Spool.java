package io.tidemark.core.block;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Records in a {@link SpillFile}, which must stay open while they are used. One thread adds them,
 * and after that any number may read.
 */
public final class Spool implements Records {
  /** 48 MB: what the partitions of {@link #split} may hold in memory together. */
  private static final int BUFFERED_RECORDS = 1 << 20;

  /** Goes through a spool a record at a time. It starts before the first. */
  public static final class Cursor {
    private final Iterator<Block> blocks;
    private Block block = new Block(0);
    private int index;

    private Cursor(Spool spool) {
      blocks = spool.iterator();
    }

    /** Moves to the next record, or returns false at the end. */
    public boolean next() {
      if (++index >= block.size && blocks.hasNext()) {
        block = blocks.next();
        index = 0;
      }
      return index < block.size;
    }

    /** Returns the record's event time. */
    public long time() {
      return block.times[index];
    }

    /** Returns the record's arrival time. */
    public long arrival() {
      return block.arrivals[index];
    }
  }

  private final SpillFile file;
  private final List<SpillFile.Page> pages = new ArrayList<>();
  private long size;
  private int largestPage;
  private int partitions = 1;

  /** Starts with no record, and one partition. */
  public Spool(SpillFile file) {
    this.file = file;
  }

  /** Returns each partition's records on their own, by its number. */
  public static List<Spool> split(Records records, SpillFile file) {
    int count = records.partitions();
    int capacity = Math.max(1, Math.min(Block.CAPACITY, BUFFERED_RECORDS / count));
    List<Spool> spools = Stream.generate(() -> new Spool(file)).limit(count).toList();
    Block[] open = Stream.generate(() -> new Block(capacity)).limit(count).toArray(Block[]::new);
    for (Block block : records) {
      for (int i = 0; i < block.size; i++) {
        int partition = block.partition(i);
        open[partition].add(block, i);
        if (open[partition].isFull()) {
          spools.get(partition).drain(open[partition]);
        }
      }
    }
    for (int partition = 0; partition < count; partition++) {
      spools.get(partition).drain(open[partition]);
    }
    return spools;
  }

  /**
   * Returns the partitions merged by a time, each keeping its own order. A tie goes to the record
   * that came first, and one without that time follows its partition's last at once.
   */
  public static Spool merge(Records records, ToLongFunction<Cursor> time, SpillFile file) {
    Spool merged = new Spool(file);
    merged.expectPartitions(records.partitions());
    PriorityQueue<Cursor> heads =
        new PriorityQueue<>(
            Comparator.comparingLong(time)
                .thenComparingLong(cursor -> cursor.block.positions[cursor.index]));
    try (SpillFile scratch = new SpillFile()) {
      split(records, scratch).stream().map(Spool::cursor).filter(Cursor::next).forEach(heads::add);
      Block block = new Block();
      for (Cursor head; (head = heads.poll()) != null; ) {
        block.add(head.block, head.index);
        if (head.next()) {
          heads.add(head);
        }
        if (block.isFull() || heads.isEmpty()) {
          merged.drain(block);
        }
      }
    }
    return merged;
  }

  /** Appends the block's records, and empties it. */
  public void drain(Block block) {
    if (block.size > 0) {
      pages.add(file.write(block.size, block.columns));
      size += block.size;
      largestPage = Math.max(largestPage, block.size);
      block.size = 0;
    }
  }

  /** Says that there are at least this many partitions. Call it for all that the records name. */
  public void expectPartitions(int count) {
    partitions = Math.max(partitions, count);
  }

  /** Returns a new cursor, for one thread. */
  public Cursor cursor() {
    return new Cursor(this);
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public Iterator<Block> iterator() {
    Block block = new Block(largestPage);
    return Block.each(
        pages.iterator(),
        page -> {
          block.size = file.read(page, block.columns);
          return block;
        });
  }
}
