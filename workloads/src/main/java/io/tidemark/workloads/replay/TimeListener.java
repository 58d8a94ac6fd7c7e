package io.tidemark.workloads.replay;

/** Hears of each record of a replay, on the thread that calls the {@link Simulation}. */
@FunctionalInterface
public interface TimeListener {
  /**
   * Takes a record. Its time is {@code NO_TIME} if it has none, or the future guard set it aside.
   */
  void accept(int partition, long time, long arrival);
}
