package io.tidemark.traces.time;

import io.tidemark.traces.source.Chars;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time as logs, databases and spreadsheets spell it, cut into its three parts.
 *
 * @param clock the time of day in milliseconds, or -1 if the text has none
 * @param oddLeapSecond whether it is second 60 of a minute that ends an hour only in another zone
 */
public record TextTime(String date, long clock, String zone, boolean oddLeapSecond) {
  private static final int LONGEST = 100;
  private static final String HALF = "(?: ?(?<half>[ap])\\.?m\\b\\.?)?";
  private static final String BEFORE_CLOCK =
      "(?:T|_|,? (?:at |@ |- )?|(?<=/\\d{4}):"
          + "|(?<=\\d{8}|\\d{4}-\\d\\d-\\d\\d)-(?=\\d\\d?[:.]\\d\\d?[:.]\\d))";
  // One digit will do only where milliseconds follow, as in 0:2:5:31; else the row may be cut off.
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?<date>.+?)"
              + BEFORE_CLOCK
              + "(?<h>\\d\\d?)(?<by>[:.])(?<m>\\d\\d|\\d(?=:\\d\\d?:\\d))"
              + "(?:\\k<by>(?<s>\\d\\d|\\d(?=:\\d))(?:[.,:](?<f>\\d+))?)?(?![.:]?\\d)"
              + HALF
              + " ?(?<zone>.*)");
  private static final Pattern COMPACT =
      Pattern.compile(
          "(?<date>(?:19|2\\d)\\d{6}|\\d{6}(?= ))[T_ -]?(?<h>\\d\\d)(?<m>\\d\\d)(?<s>\\d\\d)"
              + "(?:[.,]?(?<f>(?<=[.,])\\d+|\\d{3}))?(?<half>(?!))?(?<zone>Z|[-+].+|)");
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:\\d\\d.{0,30}");

  /** The date command puts the year last: "Sat Mar 14 23:59:55 UTC 2026". */
  private static final Pattern THEN_YEAR = Pattern.compile("(?:(\\S+) )?(\\d{4})(?: (\\S+))?");

  private static final Pattern SPACES = Pattern.compile("\\h{2,}|[\\h&&[^ ]]");

  static TextTime split(String value) throws BadValue {
    if (value.length() > LONGEST
        || value.chars().filter(c -> Chars.isDigit((char) c)).count() < 3) {
      throw BadValue.noTime();
    }
    String text = SPACES.matcher(value).replaceAll(" ");
    if (text.startsWith("[") && text.endsWith("]")) {
      text = text.substring(1, text.length() - 1);
    }
    Matcher parts = COMPACT.matcher(text);
    if (!parts.matches()) {
      parts = CLOCK.matcher(text);
      if (!parts.matches()) {
        return new TextTime(text, -1, "", false);
      }
    }
    long clock = clock(parts);
    boolean odd = "60".equals(parts.group("s")) && !parts.group("m").equals("59");
    Matcher year = THEN_YEAR.matcher(parts.group("zone"));
    if (!year.matches() || (year.group(1) != null && year.group(3) != null)) {
      return new TextTime(parts.group("date"), clock, parts.group("zone"), odd);
    }
    String zone = year.group(1) == null ? year.group(3) : year.group(1);
    return new TextTime(
        parts.group("date") + " " + year.group(2), clock, zone == null ? "" : zone, odd);
  }

  /** Returns null unless the text is a time, in one order of its date or another, and no more. */
  public static @Nullable TextTime recognise(String value) {
    if (isOnlyANumber(value)) {
      return null;
    }
    try {
      TextTime time = split(value);
      TextDate date = TextDate.inAnyOrder(time.date);
      if (date == null || !Zones.couldBeZone(time.zone)) {
        return null;
      }
      boolean number = time.date.chars().skip(1).allMatch(Character::isDigit);
      return time.clock < 0 && (number || date.year() == TextDate.NO_YEAR) ? null : time;
    } catch (BadValue e) {
      return null;
    }
  }

  /** Spares most cells of a sample the patterns. A compact time has 14 digits, from 1900 on. */
  private static boolean isOnlyANumber(String value) {
    int dots = 0;
    for (int i = 0; i < value.length(); i++) {
      dots += Chars.isDigit(value.charAt(i)) ? 0 : value.charAt(i) == '.' ? 1 : 2;
    }
    return dots < 2 && (value.length() < 14 || value.compareTo("19") < 0);
  }

  public static boolean lacksYear(String value) {
    TextTime time = recognise(value);
    TextDate date = time == null ? null : TextDate.inAnyOrder(time.date);
    return date != null && date.year() == TextDate.NO_YEAR;
  }

  public static boolean isBareDate(String value) {
    TextTime time = recognise(value);
    return time != null && time.clock < 0;
  }

  public static boolean isTimeOfDay(String value) {
    return TIME_OF_DAY.matcher(value).matches();
  }

  /** {@code years} is null if the column's times have their own. */
  long toEpochMillis(DateOrder order, ZoneId assumed, @Nullable Years years) throws BadValue {
    // Alone, 10.30 and 081109 are only numbers.
    if (clock < 0 && (date.length() < 6 || date.matches("\\d{6}"))) {
      throw BadValue.noTime();
    }
    TextDate day = TextDate.parse(date, order);
    if (day == null || (clock < 0 && day.year() == TextDate.NO_YEAR)) {
      throw BadValue.noTime();
    }
    if ((day.year() == TextDate.NO_YEAR) != (years != null)) {
      throw otherSpelling(years != null);
    }
    ZoneId named = Zones.parse(zone, assumed);
    long epochDay = years == null ? day.epochDay() : years.epochDay(day.month(), day.day());
    long millis =
        Zones.toEpochMillis(
            epochDay * 86_400_000 + Math.max(0, clock),
            years == null ? named : years.steady(named));
    if (oddLeapSecond && (millis + 1) % 3_600_000 != 0) {
      throw noTimeOfDay();
    }
    return millis;
  }

  static BadValue otherSpelling(boolean hasYear) {
    return new BadValue(
        (hasYear ? "has a year" : "has no year")
            + ", unlike the other times; if the spelling changes here, cut the file and read each"
            + " piece on its own");
  }

  private static BadValue noTimeOfDay() {
    return new BadValue(
        "is not a time of day; mend the row or, if all are written so, give their pattern with"
            + " --time-format");
  }

  private static long clock(Matcher parts) throws BadValue {
    int hour = Integer.parseInt(parts.group("h"));
    int minute = Integer.parseInt(parts.group("m"));
    int second = parts.group("s") == null ? 0 : Integer.parseInt(parts.group("s"));
    String fraction = parts.group("f") == null ? "" : parts.group("f");
    if (!fraction.isEmpty() && parts.group().charAt(parts.start("f") - 1) == ':') {
      // After a colon the digits count milliseconds, as in SQL Server: 5:31 is 5.031.
      fraction = "0".repeat(Math.max(0, 3 - fraction.length())) + fraction;
    }
    String half = parts.group("half");
    boolean leapSecond = second == 60 && minute % 15 == 14;
    boolean endOfDay = hour == 24 && minute + second == 0 && fraction.matches("0*");
    if (minute > 59
        || (second > 59 && !leapSecond)
        || (hour > (half == null ? 23 : 12) && !endOfDay)) {
      throw noTimeOfDay();
    }
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    // Epoch time has no leap second; its last millisecond before one keeps the order.
    int millis = leapSecond ? -1 : Integer.parseInt((fraction + "000").substring(0, 3));
    return ((hour * 60L + minute) * 60 + second) * 1000 + millis;
  }
}
