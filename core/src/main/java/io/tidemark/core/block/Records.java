package io.tidemark.core.block;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A finite stream that can be gone through any number of times, by any number of threads at once.
 * An iterator has one {@link Block}, which each step fills anew. If the records are in a temporary
 * file, its failure is an {@link java.io.UncheckedIOException}.
 */
public interface Records extends Iterable<Block> {
  /** Returns the number of records. */
  long size();

  /** Returns the number of partitions, at least 1. Some may have no record. */
  int partitions();

  /** Returns each partition's input, counted from 0. A join or a union has several. */
  default int[] inputs() {
    return new int[partitions()];
  }

  /** Returns whether the partitions belong to several inputs. */
  default boolean hasSeveralInputs() {
    return Arrays.stream(inputs()).anyMatch(input -> input > 0);
  }

  /** Returns whether the records say when they arrived. */
  default boolean hasArrivals() {
    Iterator<Block> blocks = iterator();
    Block first = blocks.hasNext() ? blocks.next() : new Block(0);
    return Arrays.stream(first.arrivals, 0, first.size).anyMatch(arrival -> arrival != NO_TIME);
  }

  /** Returns the fewest bytes that a record may take in a broker's log, on average. */
  default double leastBytesEach() {
    return 0;
  }

  /**
   * Returns records whose blocks are made on demand.
   *
   * @param record appends the record at an index to a block
   */
  static Records of(int size, int partitions, ObjIntConsumer<Block> record) {
    return new Records() {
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
        Block block = new Block(Math.min(size, Block.CAPACITY));
        return Block.each(
            IntStream.iterate(0, from -> from < size, from -> from + block.times.length).iterator(),
            from -> {
              block.size = 0;
              for (int i = from; i < size && !block.isFull(); i++) {
                record.accept(block, i);
              }
              return block;
            });
      }
    };
  }

  /** Returns one partition with these event times, and no arrival times. Lines count from 1. */
  static Records of(long... times) {
    return of(times.length, 1, (block, i) -> block.add(0, times[i], NO_TIME, 0, i + 1L, i));
  }

  /** Returns a view in which each block has first been changed in place. */
  default Records changedBy(Consumer<Block> change) {
    return eachPass(() -> change);
  }

  /** Returns a view that shows each block to a visitor, of which each pass gets a new one. */
  default Records eachPass(Supplier<Consumer<Block>> visitors) {
    Records all = this;
    return new Records() {
      @Override
      public long size() {
        return all.size();
      }

      @Override
      public int partitions() {
        return all.partitions();
      }

      @Override
      public int[] inputs() {
        return all.inputs();
      }

      @Override
      public boolean hasArrivals() {
        return all.hasArrivals();
      }

      @Override
      public double leastBytesEach() {
        return all.leastBytesEach();
      }

      @Override
      public Iterator<Block> iterator() {
        Consumer<Block> change = visitors.get();
        return Block.each(
            all.iterator(),
            block -> {
              change.accept(block);
              return block;
            });
      }
    };
  }
}
