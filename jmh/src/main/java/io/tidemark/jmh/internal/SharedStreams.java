package io.tidemark.jmh.internal;

import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The streams of one fork. Subjects of one setting read the very same arrays, so none has better
 * placed data, and a long stream fits the heap. It belongs to one thread.
 */
public final class SharedStreams {
  /** Makes a stream's arrays. */
  public interface Maker {
    List<long[]> make() throws IOException;
  }

  /** A record as an engine might hold it. */
  public record Event(long key, long time) {}

  private final Map<List<?>, List<long[]>> made = new HashMap<>();
  private final Map<List<?>, List<List<Event>>> records = new HashMap<>();

  /** Returns the arrays for a setting, whose values must be of the JDK's own classes. */
  public List<long[]> of(List<?> setting, Maker maker) throws IOException {
    List<long[]> arrays = made.get(setting);
    if (arrays == null) {
      arrays = maker.make();
      made.put(setting, arrays);
    }
    return arrays;
  }

  /**
   * Returns these times as batches of records, the same ones for equal times. What it costs to read
   * them depends on where the collector has put them, so subjects must not have their own.
   */
  public List<List<Event>> asRecords(long[] times, int batchSize) {
    return records.computeIfAbsent(
        List.of(LongBuffer.wrap(times), batchSize), unused -> newRecords(times, batchSize));
  }

  private static List<List<Event>> newRecords(long[] times, int batchSize) {
    List<List<Event>> lists = new ArrayList<>();
    for (int from = 0; from < times.length; from += batchSize) {
      lists.add(
          new ArrayList<>(
              Arrays.stream(times, from, from + batchSize)
                  .mapToObj(time -> new Event(time % 64, time))
                  .toList()));
    }
    return lists;
  }
}
