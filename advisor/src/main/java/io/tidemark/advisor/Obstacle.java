package io.tidemark.advisor;

import java.util.Locale;

/**
 * Why a target is not met. Immutable.
 *
 * @param message the cause and the way out, on one line
 */
public record Obstacle(Code code, String message) {
  /** Returns the code, such as {@code wrong-clock}, a colon and the message, as the JSON has it. */
  public String describe() {
    return code.name().toLowerCase(Locale.ROOT).replace('_', '-') + ": " + message;
  }

  /** The kinds of obstacle. */
  public enum Code {
    /** The rows are sorted by time, or otherwise not as they arrived. */
    NOT_IN_ARRIVAL_ORDER,
    /** More rows could not be read than may be lost. */
    SKIPPED_ROWS,
    /** More records have a wrong clock than may be lost, or the clocks were changed. */
    WRONG_CLOCK,
    /** The broker has removed records. */
    COMPACTED,
    /** The event time may be in a payload that cannot be read. */
    UNREAD_PAYLOAD,
    /** The loss depends on an order between partitions that the trace does not show. */
    UNKNOWN_ORDER,
    /** The engine drops too many records at any bound: those before 1970, or without a key. */
    ALWAYS_DROPPED,
    /** A bound that is great enough would hold more sessions open than can be simulated. */
    TOO_MANY_SESSIONS,
    /** The bound meets the target only because it lets no window close. */
    NO_WINDOW_CLOSES,
    /** The bound holds live, but the engine has no means to keep the records of a backlog. */
    LOST_ON_RESTART
  }
}
