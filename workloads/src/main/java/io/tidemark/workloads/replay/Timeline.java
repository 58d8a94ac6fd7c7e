package io.tidemark.workloads.replay;

import java.util.List;

/**
 * A replay thinned evenly to a few thousand points, for charts. Immutable.
 *
 * @param events a sample of the timed records
 * @param late a sample of the late records
 */
public record Timeline(List<Event> events, List<Event> late, List<Watermarks> watermarks) {
  /**
   * Where the replay stood.
   *
   * @param record the index of the record, from 0
   * @param clock the greatest arrival time so far or, without one, the greatest event time
   * @param newest the greatest event time so far
   */
  public record Moment(long record, long clock, long newest) {}

  /** One record's event time. */
  public record Event(Moment at, long time) {}

  /**
   * Watermarks, each the least over the partitions, or {@code NO_TIME}.
   *
   * @param merged followed record by record
   * @param strategies each strategy's, as of its partitions' last batches
   */
  public record Watermarks(Moment at, long merged, List<Long> strategies) {}
}
