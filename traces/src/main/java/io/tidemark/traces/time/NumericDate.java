package io.tidemark.traces.time;

import static io.tidemark.traces.time.DateOrder.DAY_FIRST;
import static io.tidemark.traces.time.DateOrder.MONTH_FIRST;
import static io.tidemark.traces.time.DateOrder.UNKNOWN;
import static io.tidemark.traces.time.DateOrder.YEAR_FIRST;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date whose order is open to doubt: 03/04/2026, 17/06/09, 081109 or 03-17.
 *
 * @param third empty if the date has no year
 */
record NumericDate(String first, String second, String third, boolean dotted) {
  private static final Pattern SEPARATED =
      Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)(?:\\2 ?(\\d{4}|\\d\\d))?");
  private static final Pattern COMPACT = Pattern.compile("(\\d\\d)()(\\d\\d)(\\d\\d)");

  static @Nullable NumericDate of(String text) {
    Matcher date = SEPARATED.matcher(text);
    if (!date.matches() && !date.usePattern(COMPACT).matches()) {
      return null;
    }
    String third = date.group(4) == null ? "" : date.group(4);
    return new NumericDate(date.group(1), date.group(3), third, date.group(2).equals("."));
  }

  /** The order that this date alone shows. */
  DateOrder order() {
    List<DateOrder> possible = possibleOrders();
    if (possible.size() == 1) {
      return possible.get(0);
    }
    // No country writes the month first with dots.
    return dotted && !third.isEmpty() && possible.contains(DAY_FIRST) ? DAY_FIRST : UNKNOWN;
  }

  List<DateOrder> possibleOrders() {
    return Stream.of(YEAR_FIRST, DAY_FIRST, MONTH_FIRST)
        .filter(order -> order != YEAR_FIRST || (first.length() == 2 && third.length() == 2))
        .filter(order -> in(order).exists())
        .toList();
  }

  TextDate read(DateOrder order) throws BadValue {
    TextDate date = in(order);
    if (date.exists() && (order != UNKNOWN || date.month() == date.day())) {
      return date;
    }
    String choices =
        possibleOrders().stream()
            .map(other -> "--time-format " + other.option + " for " + in(other))
            .collect(Collectors.joining(", or "));
    if (choices.isEmpty()) {
      throw TextDate.notInCalendar();
    }
    if (order == UNKNOWN) {
      throw BadValue.ambiguous(
          "is ambiguous: "
              + (choices.contains("ymd") ? "does the year, the day" : "does the day")
              + " or the month come first? Say "
              + choices);
    }
    throw new BadValue(
        "is no date if read "
            + order.words
            + ", as the column is; if all rows are written like this one, say "
            + choices);
  }

  private TextDate in(DateOrder order) {
    int a = Integer.parseInt(first);
    int b = Integer.parseInt(second);
    if (order == YEAR_FIRST && !third.isEmpty()) {
      return new TextDate(TextDate.year(first), b, Integer.parseInt(third));
    }
    int year = TextDate.year(third);
    return order == DAY_FIRST ? new TextDate(year, b, a) : new TextDate(year, a, b);
  }
}
