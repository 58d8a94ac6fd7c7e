package io.tidemark.jmh.subject;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.TimeColumn;
import io.tidemark.strategies.KernelChoice;

/** Reads every time of a batch and judges nothing: the cost that no strategy can get under. */
final class Floor implements BatchStrategy {
  /** Folds a slice into one value, so that none of its loads can be optimised away. */
  interface Reader {
    long read(long[] times, int from, int to);
  }

  private static final Reader READER =
      KernelChoice.AUTO.vectorBits() > 0 ? vectorReader() : Floor::readEach;

  private static final int CHUNK = 1024;

  private long checksum;

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    checksum ^= READER.read(times, offset, offset + length);
  }

  // The bulk copy is the cheapest read of a buffer that compiles for every JDK.
  @Override
  public void process(TimeColumn column, BatchResult result) {
    for (int from = 0; from < column.size(); from += CHUNK) {
      int count = Math.min(CHUNK, column.size() - from);
      checksum ^= column.readValues(from, count)[count - 1];
      if (column.hasValidity()) {
        checksum ^= column.readNulls(from, count)[0];
      }
    }
  }

  long checksum() {
    return checksum;
  }

  static long readEach(long[] times, int from, int to) {
    long folded = 0;
    for (int i = from; i < to; i++) {
      folded ^= times[i];
    }
    return folded;
  }

  private static Reader vectorReader() {
    try {
      return Class.forName(Floor.class.getPackageName() + ".VectorReader")
          .asSubclass(Reader.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the floor's vector loop did not load", e);
    }
  }
}
