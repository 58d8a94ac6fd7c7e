package io.tidemark.core;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * How a batch of records meets a {@link WatermarkManager}: it moves the watermark, judges the
 * records, and adds late and future ones to the manager's counters. The manager's {@link
 * LatePolicy} then says what the caller does with the late ones.
 *
 * <p>An instance belongs to one thread at a time; several may share a manager. It reads the
 * manager's clock at most once a batch.
 */
public interface BatchStrategy {
  /**
   * Judges the {@code length} times that start at {@code offset}, leaving the array unchanged.
   *
   * @param times event times, with {@link EventTime#NO_TIME} for a record that has none
   * @param result overwritten with the verdicts
   * @throws IndexOutOfBoundsException if the slice is not within the array; nothing has changed
   */
  void process(long[] times, int offset, int length, BatchResult result);

  /**
   * Judges a list of records. Nothing is allocated for a {@link java.util.RandomAccess} list.
   *
   * @param timeOf called once for each record, in order; if it throws, the records before that one
   *     may or may not have reached the manager
   * @param result overwritten with the verdicts
   */
  default <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    process(result.extract(records, timeOf), 0, records.size(), result);
  }

  /**
   * Judges a column, with the answers that an array of its times would get as one batch. A null is
   * a record without event time. By default the times are copied to an array that the column
   * reuses, and that is judged.
   *
   * @param result overwritten with the verdicts
   * @throws IndexOutOfBoundsException if a buffer no longer holds the batch; nothing has changed
   */
  default void process(TimeColumn column, BatchResult result) {
    process(column.readTimes(0, column.size()), 0, column.size(), result);
  }

  /** Hands the manager any time that is held back, and reports that as an empty batch. */
  default void flush(BatchResult result) {
    result.begin(0);
    result.end(0, 0, 0);
  }

  /** Hands the manager any time that is held back. */
  default void flush() {
    flush(new BatchResult());
  }

  /**
   * Returns what this strategy remembers between batches. The watermark is not part of it: save
   * that from the manager, and restore it with {@link WatermarkManager#advanceTo}. A state that
   * holds event times should be made by {@link SavedState#of}, which notes their unit.
   */
  default long[] saveState() {
    return new long[0];
  }

  /**
   * Continues from what {@link #saveState} returned on a strategy of the same kind.
   *
   * @throws IllegalArgumentException if the state is of another kind or time unit; nothing has
   *     changed
   */
  default void restoreState(long[] state) {
    if (state.length != 0) {
      throw new IllegalArgumentException(
          "this strategy keeps no state, but was given " + state.length + " values");
    }
  }
}
