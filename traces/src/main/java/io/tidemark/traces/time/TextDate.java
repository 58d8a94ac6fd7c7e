package io.tidemark.traces.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    NumericDate numeric = NumericDate.of(text);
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
    NumericDate numeric = NumericDate.of(text);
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
}
