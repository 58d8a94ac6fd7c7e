package io.tidemark.workloads.diagnose;

import io.tidemark.workloads.trace.SpareColumns;
import io.tidemark.workloads.trace.TraceColumn;
import io.tidemark.workloads.trace.TraceReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of a trace with their spare columns: all of a short one, and evenly spaced stretches of
 * a long one. Whenever it is full, every other stretch goes.
 */
final class RowSample {
  static final int STRETCH = 4096;
  static final int MOST_ROWS = 64 * STRETCH;

  final List<Labels> spares = new ArrayList<>();
  int[] partitions = {};
  long[] times = {};
  long[] arrivals = {};
  long[] lines = {};
  int size;
  long records;

  private final TraceReader trace;
  private final SpareColumns columns;
  private long stride = 1;
  private boolean taking = true;

  RowSample(TraceReader trace) {
    this.trace = trace;
    columns = trace.spareColumns();
    for (TraceColumn column : columns.columns()) {
      spares.add(new Labels(column, spares.size() == columns.offsets()));
    }
  }

  void see() {
    if (taking) {
      take();
    }
    if (++records % STRETCH == 0) {
      taking = records / STRETCH % stride == 0;
      columns.setReading(taking);
    }
  }

  boolean isWhole() {
    return size == records;
  }

  /** The arrival time of a row in a trace that has them, and else its event time. */
  long clock(int row) {
    return trace.hasArrivals() ? arrivals[row] : times[row];
  }

  private void take() {
    if (size == MOST_ROWS) {
      thin();
    } else if (size == times.length) {
      int length = Math.max(64, 2 * size);
      partitions = Arrays.copyOf(partitions, length);
      times = Arrays.copyOf(times, length);
      arrivals = Arrays.copyOf(arrivals, length);
      lines = Arrays.copyOf(lines, length);
      spares.forEach(labels -> labels.ids = Arrays.copyOf(labels.ids, length));
    }
    partitions[size] = trace.partition();
    times[size] = Block.tame(trace.time());
    arrivals[size] = Block.tame(trace.arrival());
    lines[size] = trace.line();
    for (int i = 0; i < spares.size(); i++) {
      Labels labels = spares.get(i);
      labels.ids[size] = columns.areRead() ? labels.idOf(columns.field(i)) : Labels.UNKNOWN;
    }
    size++;
  }

  private void thin() {
    List<Object> arrays = new ArrayList<>(List.of(partitions, times, arrivals, lines));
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
