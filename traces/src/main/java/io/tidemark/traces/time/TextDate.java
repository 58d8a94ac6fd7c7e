package io.tidemark.traces.time;

import static io.tidemark.traces.time.DateOrder.DAY_FIRST;
import static io.tidemark.traces.time.DateOrder.MONTH_FIRST;
import static io.tidemark.traces.time.DateOrder.UNKNOWN;
import static io.tidemark.traces.time.DateOrder.YEAR_FIRST;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A date in one of the usual spellings. Month names are English. */
record TextDate(int year, int month, int day) {
  static final int NO_YEAR = -1;

  private static final String WEEKDAY = "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
  private static final Pattern[] SPELLINGS = {
    Pattern.compile("(?<year>\\d{4})(?<by>[-/. ])(?<month>\\d\\d?)\\k<by>(?<day>\\d\\d?)"),
    // klog and glog put the level's letter in front.
    Pattern.compile("[IWEF]?(?<year>(?:19|2\\d)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)"),
    Pattern.compile("[IWEF](?<year>)(?<month>\\d\\d)(?<day>\\d\\d)"),
    Pattern.compile(WEEKDAY + DAY + "[-/ ]?" + MONTH + "(?:,?[-/ ]?" + YEAR + ")?"),
    Pattern.compile(WEEKDAY + MONTH + "[-/ ]" + DAY + "(?:,?[-/ ]" + YEAR + ")?"),
    Pattern.compile("(?i)(?<year>\\d{4})[-/ ]" + MONTH + "[-/ ]" + DAY)
  };

  /** Returns null if the text is not shaped like a date. */
  static @Nullable TextDate parse(String text, DateOrder order) throws BadValue {
    Numeric numeric = Numeric.of(text);
    if (numeric != null) {
      return numeric.read(order);
    }
    for (Pattern spelling : SPELLINGS) {
      Matcher parts = spelling.matcher(text);
      int month = parts.matches() ? month(parts.group("month")) : -1;
      if (month >= 0) {
        TextDate date =
            new TextDate(year(parts.group("year")), month, Integer.parseInt(parts.group("day")));
        if (!date.exists()) {
          throw notInCalendar();
        }
        return date;
      }
    }
    return null;
  }

  /** Returns null unless the text is a date in one order or another. */
  static @Nullable TextDate inAnyOrder(String text) {
    Numeric numeric = Numeric.of(text);
    try {
      return parse(
          text,
          numeric == null
              ? DateOrder.UNKNOWN
              : numeric.possibleOrders().stream().findFirst().orElse(DateOrder.UNKNOWN));
    } catch (BadValue e) {
      return null;
    }
  }

  static BadValue notInCalendar() {
    return new BadValue(
        "is not a date of the calendar; mend the row or, if all dates are in another order, give"
            + " their pattern with --time-format");
  }

  /** Two digits mean 1970 to 2069. */
  static int year(@Nullable String digits) {
    if (digits == null || digits.isEmpty()) {
      return NO_YEAR;
    }
    int year = Integer.parseInt(digits);
    return digits.length() == 4 ? year : year + (year < 70 ? 2000 : 1900);
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    String name = text.toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(name)) {
        return month.getValue();
      }
    }
    return -1;
  }

  boolean exists() {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(year == NO_YEAR || Year.isLeap(year));
  }

  long epochDay() {
    return LocalDate.of(year, month, day).toEpochDay();
  }

  @Override
  public String toString() {
    String name = Month.of(month).getDisplayName(TextStyle.FULL, Locale.US);
    return day + " " + name + (year == NO_YEAR ? "" : " " + year);
  }

  /**
   * A date whose order is open to doubt: 03/04/2026, 17/06/09, 081109 or 03-17.
   *
   * @param third empty if the date has no year
   */
  record Numeric(String first, String second, String third, boolean dotted) {
    private static final Pattern SEPARATED =
        Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)(?:\\2 ?(\\d{4}|\\d\\d))?");
    private static final Pattern COMPACT = Pattern.compile("(\\d\\d)()(\\d\\d)(\\d\\d)");

    static @Nullable Numeric of(String text) {
      Matcher date = SEPARATED.matcher(text);
      if (!date.matches() && !date.usePattern(COMPACT).matches()) {
        return null;
      }
      String third = date.group(4) == null ? "" : date.group(4);
      return new Numeric(date.group(1), date.group(3), third, date.group(2).equals("."));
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
}
