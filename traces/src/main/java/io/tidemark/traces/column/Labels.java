package io.tidemark.traces.column;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.TraceLimits;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link RowSample}, with its values numbered. A column of offsets is numbered by
 * the run that each offset continues, which stands for its partition.
 */
public final class Labels {
  static final short UNKNOWN = -1;
  private static final int MOST_CHARS = 500_000;
  private static final int MOST_RUNS = 256;

  public final TraceColumn column;
  public final boolean ofOffsets;

  /** The values by number. */
  public final List<String> names = new ArrayList<>();

  /** Each row's value, or -1 where the column was not read. */
  public short[] ids = {};

  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
  private final LongArrayList runEnds = new LongArrayList();
  private int chars;
  private boolean tooMany;

  /** Its column in the current source, or -1. */
  int number;

  /** Its value in the current source, if the path gives that. */
  @Nullable Field fromPath;

  Labels(TraceColumn column, boolean ofOffsets) {
    this.column = column;
    this.ofOffsets = ofOffsets;
  }

  /** The partitions of a sample, as if they were a spare column. */
  public static Labels ofPartitions(TraceColumn column, List<String> names, RowSample sample) {
    Labels labels = new Labels(column, /* ofOffsets= */ false);
    labels.names.addAll(names);
    labels.ids = new short[sample.size];
    for (int row = 0; row < sample.size; row++) {
      labels.ids[row] = (short) sample.partitions[row];
    }
    return labels;
  }

  /** Whether it has several values, and no more than a trace may have partitions. */
  public boolean splits() {
    return !tooMany && names.size() > 1;
  }

  /** Those of these rows in which the column was read. */
  public int[] known(int[] rows) {
    return Arrays.stream(rows).filter(row -> ids[row] != UNKNOWN).toArray();
  }

  /** How many of these rows have each value. */
  public int[] counts(int[] rows) {
    int[] counts = new int[names.size()];
    for (int row : rows) {
      counts[ids[row]]++;
    }
    return counts;
  }

  /** Whether the rows of each value stand together, as in a file that is sorted by it. */
  public boolean groups(int[] rows) {
    long changes =
        IntStream.range(1, rows.length).filter(i -> ids[rows[i]] != ids[rows[i - 1]]).count();
    return changes < names.size();
  }

  short idOf(@Nullable Field field) {
    if (tooMany) {
      return UNKNOWN;
    }
    Field value = field == null ? NameColumn.EMPTY : field;
    return (short) (ofOffsets ? runOf(value) : numberOf(value));
  }

  private int numberOf(Field value) {
    long fingerprint = value.fingerprint();
    int known = numbers.getOrDefault(fingerprint, UNKNOWN);
    if (known != UNKNOWN) {
      return known;
    }
    chars += value.length();
    tooMany = names.size() == TraceLimits.PARTITIONS || chars > MOST_CHARS;
    numbers.put(fingerprint, names.size());
    names.add(value.toString());
    return tooMany ? UNKNOWN : names.size() - 1;
  }

  /** An offset continues the run that ends closest below it. */
  private int runOf(Field value) {
    long offset;
    try {
      offset = Long.parseLong(value.toString());
    } catch (NumberFormatException e) {
      return UNKNOWN;
    }
    int run = UNKNOWN;
    for (int i = 0; i < runEnds.size(); i++) {
      long end = runEnds.getLong(i);
      run = end < offset && (run == UNKNOWN || end >= runEnds.getLong(run)) ? i : run;
    }
    if (run != UNKNOWN) {
      runEnds.set(run, offset);
    } else if (runEnds.size() < MOST_RUNS) {
      run = runEnds.size();
      runEnds.add(offset);
      names.add(String.valueOf(run));
    }
    return run;
  }
}
