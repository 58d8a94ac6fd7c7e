package io.tidemark.traces.time;

import io.tidemark.core.text.Text;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's {@code --time-format}, applied strictly: 30 February is refused, not moved. */
final class TimePattern implements TimeFormat {
  /** American names, but weeks as in ISO 8601, which Britain follows. */
  private static final Locale ISO_WEEKS = Locale.forLanguageTag("en-US-u-rg-gbzzzz");

  private static final Pattern QUOTED = Pattern.compile("'[^']*'");
  private static final Pattern QUOTED_OR_SPACE = Pattern.compile("'[^']*'|(?<=M) (?=d)");
  private static final Pattern ABBREVIATION =
      Pattern.compile("(?i)[a-z]{3,5}(?![a-z/+-]| [a-z]+ time)");

  private final String pattern;
  private final DateTimeFormatter formatter;
  private final @Nullable DateTimeFormatter beforeZoneName;
  private final boolean lacksYear;

  TimePattern(String pattern) {
    this.pattern = pattern;
    String unquoted = QUOTED.matcher(pattern).replaceAll(text -> "_".repeat(text.group().length()));
    lacksYear = !unquoted.matches("(?s).*[yuY].*");
    String example = "; an example is \"dd/MM/yyyy HH:mm:ss.SSS\"";
    if (unquoted.contains("%")) {
      throw new IllegalArgumentException(
          "--time-format takes a Java pattern, not strftime's" + example);
    }
    try {
      formatter = compile(pattern, unquoted);
      int zone = unquoted.indexOf('z');
      beforeZoneName = zone < 0 ? null : compile(pattern.substring(0, zone), unquoted);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--time-format " + Text.quote(pattern) + " is no pattern: " + e.getMessage() + example,
          e);
    }
  }

  private static DateTimeFormatter compile(String pattern, String unquoted) {
    // Syslog pads the day with a space: "Mar  4".
    String padded =
        QUOTED_OR_SPACE
            .matcher(pattern)
            .replaceAll(text -> text.group().equals(" ") ? " [ ]" : "$0");
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(padded);
    if (unquoted.contains("y")) {
      builder.parseDefaulting(ChronoField.ERA, 1); // Strict parsing wants one for yyyy.
    }
    Locale locale = unquoted.matches("(?s).*[YwWec].*") ? ISO_WEEKS : Locale.US;
    return builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
  }

  @Override
  public long parse(String text, ZoneId assumed, Years years) throws BadValue {
    try {
      TemporalAccessor parsed = formatter.parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (lacksYear
          && parsed.isSupported(ChronoField.MONTH_OF_YEAR)
          && parsed.isSupported(ChronoField.DAY_OF_MONTH)) {
        MonthDay day = MonthDay.from(parsed);
        date = LocalDate.ofEpochDay(years.epochDay(day.getMonthValue(), day.getDayOfMonth()));
      }
      boolean partOfClock =
          parsed.isSupported(ChronoField.HOUR_OF_AMPM)
              || parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
              || parsed.isSupported(ChronoField.SECOND_OF_MINUTE);
      if (date == null || (time == null && partOfClock)) {
        throw new BadValue(
            "gives no whole date and time by --time-format "
                + Text.quote(pattern)
                + " (yyyy is the year, MM the month, dd the day, HH the hour)");
      }
      ZoneId zone = zone(text, parsed, assumed);
      long local =
          Math.multiplyExact(date.toEpochDay(), 86_400_000)
              + (time == null ? 0 : time.toNanoOfDay() / 1_000_000);
      return Zones.toEpochMillis(local, lacksYear ? years.steady(zone) : zone);
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadValue("does not match --time-format " + Text.quote(pattern));
    }
  }

  private ZoneId zone(String text, TemporalAccessor parsed, ZoneId assumed) throws BadValue {
    ZoneId offset = parsed.query(TemporalQueries.offset());
    ZoneId named = parsed.query(TemporalQueries.zoneId());
    if (offset != null || named == null) {
      return offset == null ? assumed : offset;
    }
    // The JDK picks one of the regions that use an abbreviation, and forgets whether it was summer.
    ParsePosition at = new ParsePosition(0);
    if (beforeZoneName != null && beforeZoneName.parseUnresolved(text, at) != null) {
      Matcher name = ABBREVIATION.matcher(text).region(at.getIndex(), text.length());
      if (name.lookingAt()) {
        return Zones.abbreviated(name.group(), assumed).orElse(named);
      }
    }
    return named;
  }

  @Override
  public int end(String line, int start) {
    ParsePosition at = new ParsePosition(start);
    try {
      return formatter.parseUnresolved(line, at) == null ? -1 : at.getIndex();
    } catch (DateTimeException | ArithmeticException e) {
      return -1;
    }
  }

  @Override
  public boolean isPattern() {
    return true;
  }

  @Override
  public boolean lacksYear() {
    return lacksYear;
  }

  @Override
  public boolean matches(String text) {
    if (end(text, 0) != text.length()) {
      return false;
    }
    try {
      formatter.parse(text);
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return pattern;
  }
}
