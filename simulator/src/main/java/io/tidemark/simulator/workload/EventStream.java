package io.tidemark.simulator.workload;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.block.Records;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Event times and arrival times held in memory, in arrival order. The arrays are shared, not
 * copied: any thread may read them as long as none writes.
 *
 * @param arrivals the clock reading at which each record arrives
 */
@SuppressWarnings("ArrayRecordComponent") // A stream is too long to copy or to compare.
public record EventStream(long[] times, long[] arrivals) {

  /** Wraps two arrays of the same length. Either may hold {@code NO_TIME}. */
  public EventStream {
    if (times.length != arrivals.length) {
      throw new IllegalArgumentException(
          times.length + " event times, but " + arrivals.length + " arrival times");
    }
  }

  /** Returns these records in order of arrival. Those that arrive together keep their order. */
  static EventStream byArrival(long[] times, long[] arrivals) {
    int[] order = IntStream.range(0, times.length).toArray();
    LongArrays.radixSortIndirect(order, arrivals, /* stable= */ true);
    return new EventStream(
        IntStream.of(order).mapToLong(i -> times[i]).toArray(),
        IntStream.of(order).mapToLong(i -> arrivals[i]).toArray());
  }

  /**
   * Returns a stream in which about this share of the records arrives later, each by a uniform
   * amount from {@code least} to {@code most} milliseconds.
   */
  public EventStream delayed(double share, long least, long most, long seed) {
    // Another sequence than the generator's, which has the same seed.
    Random random = new Random(~seed);
    long[] later = arrivals.clone();
    for (int i = 0; i < later.length; i++) {
      if (random.nextDouble() < share) {
        long extra = (long) (random.nextDouble() * ((double) (most - least) + 1));
        later[i] = EventTime.plus(later[i], least + extra);
      }
    }
    return byArrival(times, later);
  }

  /** Returns the number of records. */
  public int size() {
    return times.length;
  }

  /**
   * Returns exactly {@code records} records: this stream laid end to end as often as that takes.
   * Each copy is shifted to lie just past the one before, so that the watermark keeps moving and no
   * copy makes a record of the next one late. A stream that has that length already is returned as
   * it is.
   *
   * @throws IllegalArgumentException if no record has a time, or the copies would not fit a long
   */
  public EventStream repeatedTo(int records) {
    if (Arrays.stream(times).allMatch(time -> time == NO_TIME)) {
      throw new IllegalArgumentException("no record has an event time");
    }
    try {
      return records == size()
          ? this
          : new EventStream(repeat(times, records), repeat(arrivals, records));
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("the times span too much to be laid end to end", e);
    }
  }

  private static long[] repeat(long[] values, int length) {
    long[] repeated = Arrays.copyOf(values, length);
    if (length > values.length) {
      var range = Arrays.stream(values).filter(value -> value != NO_TIME).summaryStatistics();
      long shift =
          range.getCount() == 0
              ? 0
              : Math.addExact(Math.subtractExact(range.getMax(), range.getMin()), 1);
      for (int i = values.length; i < length; i++) {
        long original = repeated[i - values.length];
        repeated[i] = original == NO_TIME ? NO_TIME : Math.addExact(original, shift);
      }
    }
    return repeated;
  }

  /** Returns this stream as one partition, for a replay. Lines count from 1. */
  public Records records() {
    return Records.of(size(), 1, (block, i) -> block.add(0, times[i], arrivals[i], 0, i + 1L, i));
  }
}
