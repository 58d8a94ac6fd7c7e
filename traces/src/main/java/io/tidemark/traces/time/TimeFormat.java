package io.tidemark.traces.time;

import java.time.ZoneId;

/** A way of writing times that only the user can name. */
public interface TimeFormat {
  /** Throws {@link IllegalArgumentException} if the text is neither a known name nor a pattern. */
  static TimeFormat of(String format) {
    return format.equalsIgnoreCase("excel") ? new SerialDays() : new TimePattern(format);
  }

  /** Returns epoch milliseconds. {@code assumed} applies if the text names no zone. */
  long parse(String text, ZoneId assumed, Years years) throws BadValue;

  /** Whether the text has this shape, and so could be the column that the user means. */
  boolean matches(String text);

  /** Returns where a time that starts at this index of a line ends, or -1 if none starts there. */
  default int end(String line, int start) {
    return -1;
  }

  /** Whether {@code toString} gives a pattern that a {@code DateTimeFormatter} takes. */
  default boolean isPattern() {
    return false;
  }

  default boolean lacksYear() {
    return false;
  }
}
