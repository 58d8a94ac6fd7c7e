package io.tidemark.core.partition;

/** A record for tests. */
record Event(int key, long time) {
  /** Returns an event that a coordinator of so many partitions routes to the one given. */
  static Event to(int partition, int partitions, long time) {
    int key = 0;
    while (new HashRouter(partitions).partitionOf(key) != partition) {
      key++;
    }
    return new Event(key, time);
  }
}
