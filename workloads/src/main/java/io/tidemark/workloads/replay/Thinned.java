package io.tidemark.workloads.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An evenly spaced sample of a stream of unknown length: when full, it drops every other item. */
final class Thinned<T> {
  private static final int CAPACITY = 2048;

  private List<T> items = new ArrayList<>();
  private long stride = 1;
  private long seen;

  /** Counts the stream's next item. If this returns true, {@link #add} must follow. */
  boolean wantsNext() {
    return (seen++ & (stride - 1)) == 0;
  }

  void add(T item) {
    if (items.size() == CAPACITY) {
      List<T> all = items;
      items =
          new ArrayList<>(IntStream.range(0, CAPACITY / 2).mapToObj(i -> all.get(2 * i)).toList());
      stride *= 2;
    }
    items.add(item);
  }

  List<T> items() {
    return items;
  }
}
