package io.tidemark.advisor.cause;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One cause of what a trace shows. Immutable.
 *
 * @param message the evidence and the remedy, on one line
 * @param line where it first shows, or 0
 * @param column the column that it names, or null
 * @param partition the name of the partition that it is about, or null
 */
public record Finding(
    Code code, String message, long line, @Nullable String column, @Nullable String partition) {
  /** The kinds of cause. One that would explain another comes before it. */
  public enum Code {
    /** The disorder comes from a change stream's snapshot, updates or deletes. */
    CHANGE_EVENTS,
    /** The rows descend in time. */
    NEWEST_FIRST,
    /** A row or a sender is far ahead or behind, or ahead of its arrival. */
    WRONG_CLOCK,
    /** The arrival column runs backward. */
    NOT_IN_ARRIVAL_ORDER,
    /** Time jumps back a few times and runs on in order. */
    REWIND,
    /** One partition runs far behind the others. */
    LAGGING_PARTITION,
    /** Most of the disorder goes when the rows are split. */
    HIDDEN_PARTITIONS,
    /** A partition that stopped holds the watermark back. */
    SILENT_PARTITION,
    /** A key occurs in several partitions, so Kafka Streams must regroup the records. */
    REPARTITION,
    /** No window closed. */
    WINDOWS_NEVER_CLOSE,
    /** Kafka's timestamp is in use, and is not when the events happened. */
    BROKER_TIME,
    /** Events arrive long after their time throughout. */
    ARRIVAL_LAG;

    /** Returns its name in text and JSON, such as {@code wrong-clock}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
