package io.tidemark.simulator.window;

import java.util.Arrays;

/** Keys by the time at which each falls due, soonest first: a binary heap in one array. */
final class DueKeys {
  /** Pairs of a time and a key, from index 2 on. */
  private long[] heap = new long[8];

  private int last;

  boolean isEmpty() {
    return last == 0;
  }

  long firstTime() {
    return heap[2];
  }

  long firstKey() {
    return heap[3];
  }

  void add(long time, long key) {
    last += 2;
    heap = last < heap.length ? heap : Arrays.copyOf(heap, 2 * last);
    rise(last, time, key);
  }

  /** The hole sinks to the bottom without a branch, since the last pair mostly belongs there. */
  void removeFirst() {
    int hole = 2;
    for (int child; (child = 2 * hole) < last; hole = child) {
      child += heap[child + 2] < heap[child] ? 2 : 0;
      heap[hole] = heap[child];
      heap[hole + 1] = heap[child + 1];
    }
    rise(hole, heap[last], heap[last + 1]);
    last -= 2;
  }

  private void rise(int from, long time, long key) {
    int hole = from;
    for (int parent = hole / 4 * 2;
        hole > 2 && heap[parent] > time;
        hole = parent, parent = hole / 4 * 2) {
      heap[hole] = heap[parent];
      heap[hole + 1] = heap[parent + 1];
    }
    heap[hole] = time;
    heap[hole + 1] = key;
  }
}
