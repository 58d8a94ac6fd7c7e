package io.tidemark.flink.example;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.flink.api.common.accumulators.Accumulator;

/** Carries row indexes back with the job's result, at one bit a row. */
final class RowSet implements Accumulator<Long, BitSet> {
  private static final long serialVersionUID = 1;

  // Not a BitSet: Flink serialises this for each heartbeat, which trims a BitSet under its writer.
  private long[] words = {};

  @Override
  public void add(Long row) {
    int word = (int) (row >>> 6);
    if (word >= words.length) {
      words = Arrays.copyOf(words, 2 * word + 1);
    }
    words[word] |= 1L << row;
  }

  @Override
  public BitSet getLocalValue() {
    return BitSet.valueOf(words);
  }

  @Override
  public void resetLocal() {
    words = new long[0];
  }

  @Override
  public void merge(Accumulator<Long, BitSet> other) {
    other.getLocalValue().stream().forEach(row -> add((long) row));
  }

  @Override
  public RowSet clone() {
    RowSet copy = new RowSet();
    copy.words = words.clone();
    return copy;
  }
}
