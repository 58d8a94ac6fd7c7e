package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The records of a trace with the other columns that could name a partition or a sender: all of a
 * short one, and 32 to 64 evenly spaced stretches of a long one, in file order. The first {@link
 * #size} elements of each array count. Once the trace is read any thread may look, and none may
 * write.
 */
public final class RowSample {
  private static final int STRETCH = 4096;
  private static final int MOST_ROWS = 64 * STRETCH;
  private static final long FURTHEST = 1L << 60;

  /** The other columns, the likeliest first. */
  public final List<Labels> spares = new ArrayList<>();

  public int[] partitions = {};

  /** Event times, {@linkplain #clamp clamped}. */
  public long[] times = {};

  /** Arrival times, {@linkplain #clamp clamped}. */
  public long[] arrivals = {};

  public long[] lines = {};
  public int[] positions = {};
  public int size;

  /** How many records the whole trace has. */
  public long records;

  final Spares spareColumns;
  private long stride = 1;
  private boolean taking = true;

  RowSample(Spares spareColumns) {
    this.spareColumns = spareColumns;
    for (TraceColumn column : spareColumns.columns()) {
      spares.add(new Labels(column, spares.size() == spareColumns.offsets()));
    }
  }

  /** Keeps a time within 36 million years, so that no sum or difference of two overflows. */
  public static long clamp(long time) {
    return time == NO_TIME ? time : Math.max(-FURTHEST, Math.min(time, FURTHEST));
  }

  /** Returns whether it has every record of the trace. */
  public boolean isWhole() {
    return size == records;
  }

  /** Whether it has begun to pass over most stretches. */
  boolean isPastItsStart() {
    return stride > 1;
  }

  /** Whether it would read the spare columns of any of so many next records. */
  boolean wantsRows(int count) {
    long stretch = records / STRETCH;
    return !spareColumns.haveEnded()
        && (taking || (records + count) / STRETCH / stride > stretch / stride);
  }

  /** Sees the block's last record, whose row is still the current one. */
  void see(Block block) {
    if (taking) {
      take(block, block.size - 1);
    }
    if (++records % STRETCH == 0) {
      taking = records / STRETCH % stride == 0;
      spareColumns.setReading(taking);
    }
  }

  private void take(Block block, int index) {
    if (size == MOST_ROWS) {
      dropEveryOtherStretch();
    } else if (size == times.length) {
      int length = Math.max(64, 2 * size);
      partitions = Arrays.copyOf(partitions, length);
      times = Arrays.copyOf(times, length);
      arrivals = Arrays.copyOf(arrivals, length);
      lines = Arrays.copyOf(lines, length);
      positions = Arrays.copyOf(positions, length);
      spares.forEach(labels -> labels.ids = Arrays.copyOf(labels.ids, length));
    }
    partitions[size] = block.partition(index);
    times[size] = clamp(block.times[index]);
    arrivals[size] = clamp(block.arrivals[index]);
    lines[size] = block.lines[index];
    positions[size] = (int) block.positions[index];
    for (int i = 0; i < spares.size(); i++) {
      Labels labels = spares.get(i);
      labels.ids[size] =
          spareColumns.areRead() ? labels.idOf(spareColumns.field(i)) : Labels.UNKNOWN;
    }
    size++;
  }

  private void dropEveryOtherStretch() {
    List<Object> arrays = new ArrayList<>(List.of(partitions, times, arrivals, lines, positions));
    spares.forEach(labels -> arrays.add(labels.ids));
    size /= 2;
    stride *= 2;
    for (Object array : arrays) {
      for (int to = STRETCH; to < size; to += STRETCH) {
        System.arraycopy(array, 2 * to, array, to, STRETCH);
      }
    }
  }
}
