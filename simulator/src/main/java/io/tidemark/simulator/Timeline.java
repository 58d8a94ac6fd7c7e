package io.tidemark.simulator;

import java.util.List;

/**
 * A replay thinned evenly to a few thousand points, for charts. Immutable.
 *
 * @param events a sample of the timed records
 * @param lost a sample of the records that missed a window or, without windows, were late
 * @param watermarks the job's, or {@code NO_TIME}, after evenly spaced records and at the end
 */
public record Timeline(List<Event> events, List<Event> lost, List<Event> watermarks) {
  /**
   * Where the replay stood.
   *
   * @param record the index of the record, from 0
   * @param clock the greatest arrival time so far or, without one, the greatest event time
   * @param newest the greatest event time so far
   */
  public record Moment(long record, long clock, long newest) {}

  /** An event time, or a watermark. */
  public record Event(Moment at, long time) {}
}
