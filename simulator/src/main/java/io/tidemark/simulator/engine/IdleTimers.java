package io.tidemark.simulator.engine;

import io.tidemark.core.EventTime;
import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;

/** A timer for each silent partition. All run equally long, so they expire in their order. */
final class IdleTimers {
  private final long millis;
  private final Int2LongLinkedOpenHashMap expiries = new Int2LongLinkedOpenHashMap();

  /** With a timeout of 0 no timer ever runs. */
  IdleTimers(long millis) {
    this.millis = millis;
  }

  void restart(int partition, long clock) {
    if (millis > 0) {
      expiries.putAndMoveToLast(partition, EventTime.plus(clock, millis));
    }
  }

  void cancel(int partition) {
    expiries.remove(partition);
  }

  void clear() {
    expiries.clear();
  }

  long nextExpiry() {
    return expiries.isEmpty() ? EngineModel.NEVER : expiries.get(expiries.firstIntKey());
  }

  /** Removes the timer that expires next, and returns its partition. */
  int expire() {
    int partition = expiries.firstIntKey();
    expiries.removeFirstLong();
    return partition;
  }
}
