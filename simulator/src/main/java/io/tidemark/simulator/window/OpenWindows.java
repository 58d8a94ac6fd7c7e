package io.tidemark.simulator.window;

import java.util.stream.Stream;

/** The open windows that one horizon closes. A window closes when the horizon reaches its end. */
interface OpenWindows {
  Placement place(long key, long time);

  /** Moves the horizon forward. */
  void closeThrough(long horizon, WindowStore.Closing closing);

  /** Counts the windows of any keys that it has put off. */
  default void countKeys() {}

  /** Each record that is in an open window, once. */
  long recordsWaiting();

  /** What is open, marked with this partition, in any order. */
  Stream<OpenWindow> open(int partition);
}
