package io.tidemark.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An evenly spaced sample of a stream of unknown length: when full, it drops every other item. An
 * instance belongs to one thread.
 */
public final class Thinned<T> {
  private static final int CAPACITY = 2048;

  private List<T> items = new ArrayList<>();
  private long stride = 1;
  private long seen;

  /** Counts the stream's next item. If this returns true, {@link #add} must follow. */
  public boolean wantsNext() {
    return (seen++ & (stride - 1)) == 0;
  }

  /** Returns how many of the next items it does not want. */
  public long unwanted() {
    return -seen & (stride - 1);
  }

  /** Counts so many of those. */
  public void skip(int items) {
    seen += items;
  }

  /** Takes the item that {@link #wantsNext} asked for. */
  public void add(T item) {
    if (items.size() == CAPACITY) {
      List<T> all = items;
      items =
          new ArrayList<>(IntStream.range(0, CAPACITY / 2).mapToObj(i -> all.get(2 * i)).toList());
      stride *= 2;
    }
    items.add(item);
  }

  /** Returns the sample. */
  public List<T> items() {
    return List.copyOf(items);
  }

  /** Returns the sample, and after it one more item. */
  public List<T> itemsAnd(T last) {
    return Stream.concat(items.stream(), Stream.of(last)).toList();
  }
}
