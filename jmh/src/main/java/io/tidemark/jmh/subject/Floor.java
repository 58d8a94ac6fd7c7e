package io.tidemark.jmh.subject;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.strategies.KernelChoice;

/** Reads every time of a batch and judges nothing: the cost that no strategy can get under. */
final class Floor implements BatchStrategy {
  /** Folds a slice into one value, so that none of its loads can be optimised away. */
  interface Reader {
    long read(long[] times, int from, int to);
  }

  private static final Reader READER =
      KernelChoice.AUTO.vectorBits() > 0 ? vectorReader() : Floor::readEach;

  private long checksum;

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    checksum ^= READER.read(times, offset, offset + length);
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
