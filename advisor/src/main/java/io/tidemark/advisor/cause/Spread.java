package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;

import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.source.TraceLimits;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;

/** Some times or lengths of time, to be asked for their quantiles. */
final class Spread {

  private final long[] sorted;

  /** Sorts the values in place. */
  Spread(long... values) {
    Arrays.sort(values);
    sorted = values;
  }

  Spread(LongStream values) {
    this(values.toArray());
  }

  /** How far each row lies behind the greatest time before it among those with the same id. */
  static long[] disorder(RowSample sample, int[] rows, IntUnaryOperator idAt) {
    long[] greatest = new long[TraceLimits.PARTITIONS];
    Arrays.fill(greatest, NO_TIME);
    long[] disorder = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int id = idAt.applyAsInt(i);
      greatest[id] = Math.max(greatest[id], sample.times[rows[i]]);
      disorder[i] = greatest[id] - sample.times[rows[i]];
    }
    return disorder;
  }

  /** The same within the trace's own partitions. */
  static long[] disorder(RowSample sample, int[] rows) {
    return disorder(sample, rows, i -> sample.partitions[rows[i]]);
  }

  /** How far each row's time is past that of its partition's row before, or 0 for the first. */
  static long[] steps(RowSample sample, int[] rows) {
    long[] last = new long[TraceLimits.PARTITIONS];
    Arrays.fill(last, NO_TIME);
    long[] steps = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int partition = sample.partitions[rows[i]];
      steps[i] = last[partition] == NO_TIME ? 0 : sample.times[rows[i]] - last[partition];
      last[partition] = sample.times[rows[i]];
    }
    return steps;
  }

  /** Whether it is about what lies between two time zones. */
  static boolean isZoneOffset(long millis) {
    long size = Math.abs(millis);
    long off = Math.abs((size + 15 * MINUTE) % (30 * MINUTE) - 15 * MINUTE);
    return size > 45 * MINUTE && size < 15 * HOUR && off <= 2 * MINUTE;
  }

  int size() {
    return sorted.length;
  }

  /** 0 if there are no values. */
  long percentile(int percent) {
    return sorted.length == 0
        ? 0
        : sorted[(int) Math.round((sorted.length - 1) * (percent / 100.0))];
  }

  long median() {
    return percentile(50);
  }

  /** Whether most of the values agree, as the errors of one wrong clock do. */
  boolean isSteady() {
    return percentile(90) - percentile(10) <= Math.abs(median()) / 5;
  }

  /** The greatest value but this many, or 0. */
  long greatestBut(long count) {
    return count >= sorted.length ? 0 : sorted[(int) (sorted.length - 1 - count)];
  }

  /** How many values are less than this one. */
  int below(long value) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
