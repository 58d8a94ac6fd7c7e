package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.engine.EngineModel.NEVER;

import io.tidemark.core.EventTime;

/**
 * The multiples of an interval. Only a tick that is asked for comes, so a gap of years costs no
 * more than one of seconds. With an interval of 0 every millisecond can be asked for.
 */
final class Ticks {
  private final long interval;
  private long next = NEVER;
  private boolean soonestIsAsked;

  Ticks(long interval) {
    this.interval = Math.max(1, interval);
  }

  /** Asks for the first tick after the present reading of the clock, if it has one. */
  void askForSoonest(long clock) {
    if (!soonestIsAsked && clock != NO_TIME) {
      soonestIsAsked = true;
      next = after(clock);
    }
  }

  /** Asks for the first tick after a later time, unless an earlier one is asked for. */
  void askForFirstAfter(long time) {
    if (time < next) {
      next = after(time);
    }
  }

  long next() {
    return next;
  }

  /** Returns the next tick and forgets it. */
  long take() {
    long taken = next;
    next = NEVER;
    soonestIsAsked = false;
    return taken;
  }

  private long after(long time) {
    return EventTime.plus(time, interval - Math.floorMod(time, interval));
  }
}
