package io.tidemark.conformance.strategy;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.manager.BatchForm;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.TimeColumn;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Gives a strategy a batch in one of its forms, and sees that the batch is only read. */
final class Delivery {
  /** Stands around a slice with either sign, so that reading it moves W or finds a late record. */
  private static final long STRAY = 7_777_777;

  private Delivery() {}

  @SuppressWarnings("JdkObsolete") // Lists without random access take a path of their own.
  static void give(BatchStrategy strategy, List<Long> times, BatchForm form, BatchResult result) {
    switch (form) {
      case ARRAY -> asSlice(strategy, times, 0, result);
      case SLICE -> asSlice(strategy, times, margin(times), result);
      case LIST -> asList(strategy, times, new ArrayList<>(), result);
      case LINKED_LIST -> asList(strategy, times, new LinkedList<>(), result);
      case LONG_BUFFER -> asLongs(strategy, times, result);
      case BYTE_BUFFER -> asBytes(strategy, times, result);
    }
  }

  private static int margin(List<Long> times) {
    return 2 + times.size() % 7;
  }

  private static long[] padded(List<Long> times, int margin) {
    long[] array = new long[times.size() + 2 * margin];
    Arrays.setAll(array, Delivery::stray);
    for (int i = 0; i < times.size(); i++) {
      array[margin + i] = times.get(i);
    }
    return array;
  }

  private static void asSlice(
      BatchStrategy strategy, List<Long> times, int margin, BatchResult result) {
    long[] array = padded(times, margin);
    try {
      strategy.process(array, margin, times.size(), result);
    } finally {
      requireUnchanged(padded(times, margin), array);
    }
  }

  // The buffers are read-only, so a column needs no check that it is unchanged.
  private static void asLongs(BatchStrategy strategy, List<Long> times, BatchResult result) {
    LongBuffer values = LongBuffer.wrap(padded(times, margin(times))).asReadOnlyBuffer();
    strategy.process(new TimeColumn().wrap(values, margin(times), times.size()), result);
  }

  /** An untimed record is a null here, and a stray time lies under it. */
  private static void asBytes(BatchStrategy strategy, List<Long> times, BatchResult result) {
    int margin = margin(times);
    long[] array = padded(times, margin);
    ByteBuffer values = ByteBuffer.allocate(array.length * Long.BYTES).order(LITTLE_ENDIAN);
    BitSet valid = new BitSet();
    for (int i = 0; i < array.length; i++) {
      valid.set(i, array[i] != NO_TIME);
      values.putLong(i * Long.BYTES, valid.get(i) ? array[i] : stray(i));
    }
    ByteBuffer readOnly = values.asReadOnlyBuffer().order(LITTLE_ENDIAN);
    ByteBuffer bitmap = ByteBuffer.wrap(valid.toByteArray());
    strategy.process(new TimeColumn().wrap(readOnly, margin, times.size(), bitmap, margin), result);
  }

  private static long stray(int index) {
    return index % 2 == 0 ? STRAY : -STRAY;
  }

  private static void requireUnchanged(long[] before, long[] after) {
    if (!Arrays.equals(before, after)) {
      throw new Breach(
          Rule.INPUT_UNCHANGED,
          "the times afterwards",
          Times.words(LongStream.of(before).boxed().toList()),
          Times.words(LongStream.of(after).boxed().toList()));
    }
  }

  /** Each record is its own index, which shows the order in which times are asked for. */
  private static void asList(
      BatchStrategy strategy, List<Long> times, List<Integer> records, BatchResult result) {
    List<Integer> inOrder = IntStream.range(0, times.size()).boxed().toList();
    records.addAll(inOrder);
    List<Integer> asked = new ArrayList<>();
    strategy.process(
        records,
        record -> {
          asked.add(record);
          return times.get(record);
        },
        result);
    Breach.unlessEqual(Rule.INPUT_UNCHANGED, "the list's records afterwards", inOrder, records);
    Breach.unlessEqual(Rule.TIME_OF_ONCE, "the records that it asked", inOrder, asked);
  }
}
