package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.function.LongSupplier;

/** The greatest arrival time so far or, while there is none, the greatest event time so far. */
final class ReplayClock implements LongSupplier {
  private long greatestTime = NO_TIME;
  private long greatestArrival = NO_TIME;

  void see(long time, long arrival) {
    greatestTime = Math.max(greatestTime, time);
    greatestArrival = Math.max(greatestArrival, arrival);
  }

  @Override
  public long getAsLong() {
    return greatestArrival == NO_TIME ? greatestTime : greatestArrival;
  }
}
