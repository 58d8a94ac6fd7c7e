package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.function.LongSupplier;

/**
 * The greatest arrival time so far or, while there is none, the greatest event time so far. A
 * batch's clock is its partition's after the batch's last record. An instance belongs to one
 * thread.
 */
public final class ReplayClock implements LongSupplier {
  private long greatestTime = NO_TIME;
  private long greatestArrival = NO_TIME;

  /** Starts at {@code NO_TIME}. */
  public ReplayClock() {}

  /** Returns the clock of each batch of one partition. */
  public static long[] ofBatches(long[] times, long[] arrivals, int batchSize) {
    long[] clocks = new long[-Math.floorDiv(-times.length, batchSize)];
    ReplayClock clock = new ReplayClock();
    for (int i = 0; i < times.length; i++) {
      clock.see(times[i], arrivals[i]);
      clocks[i / batchSize] = clock.getAsLong();
    }
    return clocks;
  }

  /** Takes the next record. Either time may be {@code NO_TIME}. */
  public void see(long time, long arrival) {
    greatestTime = Math.max(greatestTime, time);
    greatestArrival = Math.max(greatestArrival, arrival);
  }

  /** Returns whether an arrival time has been seen. */
  public boolean goesByArrival() {
    return greatestArrival != NO_TIME;
  }

  /** Returns the greatest arrival time so far. */
  long lastArrival() {
    return greatestArrival;
  }

  /** Returns the greatest event time so far. */
  public long newest() {
    return greatestTime;
  }

  @Override
  public long getAsLong() {
    return goesByArrival() ? greatestArrival : greatestTime;
  }
}
