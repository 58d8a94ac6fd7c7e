package io.tidemark.traces.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.regex.Pattern;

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

  /** A spreadsheet's own form of a time: days since 30 December 1899, such as 46095.99994. */
  final class SerialDays implements TimeFormat {
    private static final Pattern FORM = Pattern.compile("\\d{5}([.,]\\d{1,30})?");
    private static final BigDecimal EPOCH_DAY = BigDecimal.valueOf(25_569);
    private static final BigDecimal DAY_MILLIS = BigDecimal.valueOf(86_400_000);

    @Override
    public long parse(String text, ZoneId assumed, Years years) throws BadValue {
      if (!matches(text)) {
        throw new BadValue("is not a spreadsheet's day number, as --time-format excel says");
      }
      BigDecimal days = new BigDecimal(text.replace(',', '.')).subtract(EPOCH_DAY);
      // Rounded, not floored: a fraction of a day only approximates the time that was typed.
      long local = days.multiply(DAY_MILLIS).setScale(0, RoundingMode.HALF_UP).longValue();
      return Zones.toEpochMillis(local, assumed);
    }

    @Override
    public boolean matches(String text) {
      return FORM.matcher(text).matches();
    }

    @Override
    public String toString() {
      return "excel";
    }
  }
}
