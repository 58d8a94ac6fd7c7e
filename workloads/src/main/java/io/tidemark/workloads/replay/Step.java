package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.replay.Timeline.Moment;
import io.tidemark.workloads.window.internal.Placement;

/**
 * One record on its way from the source to the observers. The object is used again for the next.
 */
final class Step {
  // The source sets these.
  int partition;
  long time;
  long arrival;
  long key;
  long line;
  boolean future;

  // The driver sets these.
  long index;
  long clock;
  long newest;
  boolean byArrival;
  boolean late;

  /** The engine's horizon as the record met it. */
  long horizon;

  Placement placement = Placement.KEPT;

  /** How far the clock has moved since the observers last heard of it. */
  long waited;

  /** The time that counts: a future record is treated as one without. */
  long judgedTime() {
    return future ? NO_TIME : time;
  }

  Moment moment() {
    return new Moment(index, clock, newest);
  }
}
