package io.tidemark.traces.time;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Samples;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times of one column. Its unit and its order of day and month hold for every row. */
public final class TimeParser {
  public final TimeSpelling spelling;
  private final boolean unitGiven;
  private final boolean clockExpected;
  public final boolean lacksYear;
  private final Years years;
  private final SameMinute sameMinute = new SameMinute();
  private @Nullable EpochUnit unit;
  private DateOrder order;

  /** Takes what the user left open from the column's first values, by majority. */
  public TimeParser(TimeSpelling spelling, List<String> sample, Years years) {
    this.spelling = spelling;
    this.years = years;
    unitGiven = spelling.unit() != null;
    unit = unitGiven ? spelling.unit() : commonestUnit(sample);
    order = spelling.order();
    sample.forEach(this::learnOrder);
    // A row that was cut off may itself be in the sample.
    List<TextTime> times =
        sample.stream().map(TextTime::recognise).filter(Objects::nonNull).toList();
    long bare = times.stream().filter(time -> time.clock() < 0).count();
    clockExpected = bare <= Math.max(1, times.size() / 100) && times.size() > 2 * bare;
    List<String> first = sample.stream().limit(100).toList();
    TimeFormat pattern = spelling.pattern();
    lacksYear =
        pattern == null
            ? 2 * first.stream().filter(TextTime::lacksYear).count() > first.size()
            : pattern.lacksYear();
  }

  /** Makes one for another thread. The column must have years. */
  public TimeParser(TimeParser other) {
    spelling = other.spelling;
    unitGiven = other.unitGiven;
    clockExpected = other.clockExpected;
    lacksYear = other.lacksYear;
    years = new Years();
    unit = other.unit;
    order = other.order;
  }

  /** Returns whether both have learnt the same from their values so far. */
  public boolean agreesWith(TimeParser other) {
    return unit == other.unit && order == other.order;
  }

  public static @Nullable EpochUnit commonestUnit(List<String> sample) {
    return Samples.commonest(
            sample.stream().map(TimeSpelling::suggestedUnit).filter(Objects::nonNull))
        .orElse(null);
  }

  /** Takes the order of day and month from this value, if it is still open and this proves it. */
  public void learnOrder(String value) {
    TextTime time = order == DateOrder.UNKNOWN ? TextTime.recognise(value) : null;
    if (time != null) {
      learnOrder(time);
    }
  }

  private void learnOrder(TextTime time) {
    TextDate.Numeric date = knowsOrder() ? null : TextDate.Numeric.of(time.date());
    order = date == null ? order : date.order();
  }

  public @Nullable EpochUnit unit() {
    return unit;
  }

  /** Runs calls of {@link #parse} on values that will be parsed again. */
  public <T> T rehearse(Supplier<T> reading) {
    T result = years.rehearse(reading);
    sameMinute.forget();
    return result;
  }

  /** Whether this value cannot be read until the order is known. */
  public boolean needsOrder(String value) {
    TextTime time = TextTime.recognise(value);
    return order == DateOrder.UNKNOWN
        && spelling.pattern() == null
        && time != null
        && TextDate.Numeric.of(time.date()) != null;
  }

  public DateOrder order() {
    return order;
  }

  public boolean knowsOrder() {
    return order != DateOrder.UNKNOWN;
  }

  public long parse(Field field) throws BadValue {
    if (field.kind() == Field.Kind.INSTANT || field.kind() == Field.Kind.LOCAL_TIME) {
      return field.kind() == Field.Kind.INSTANT
          ? field.value()
          : Zones.toEpochMillis(field.value(), spelling.zone());
    }
    TimeFormat pattern = spelling.pattern();
    if (pattern != null) {
      return field.isNull() ? NO_TIME : pattern.parse(field.toString(), spelling.zone(), years);
    }
    if (unit != null && !lacksYear) {
      long millis = EpochNumber.parsePlain(field, unit, unitGiven);
      if (millis >= 0) {
        return millis;
      }
    }
    long millis = lacksYear ? NO_TIME : IsoTime.parse(field, spelling.zone());
    millis = millis == NO_TIME ? sameMinute.parse(field) : millis;
    return millis != NO_TIME || field.isNull() ? millis : parseRare(field.toString());
  }

  private long parseRare(String text) throws BadValue {
    BigDecimal number = EpochNumber.parse(text);
    if (number == null || (unit == null && TextTime.recognise(text) != null)) {
      TextTime time = TextTime.split(text);
      if (clockExpected && time.clock() < 0 && TextTime.isBareDate(text)) {
        throw new BadValue(
            "has no time of day, unlike the other rows; the row may be cut off. If midnight is"
                + " meant, write 00:00");
      }
      learnOrder(time);
      long millis = time.toEpochMillis(order, spelling.zone(), lacksYear ? years : null);
      sameMinute.remember(text, millis);
      return millis;
    }
    EpochUnit suggested = unitGiven ? unit : EpochNumber.unitOf(number);
    if (unit != null && unit != suggested) {
      throw outOfScale(number, unit, suggested);
    }
    if (suggested == null) {
      throw new BadValue(
          "is a time between 1973 and 2286 in no unit; if it is one, give its unit with --time-unit");
    }
    if (lacksYear) {
      throw TextTime.otherSpelling(true);
    }
    unit = suggested;
    return EpochNumber.toMillis(number, suggested);
  }

  /**
   * Shows what {@code --time-unit} would make of the number, since that is seldom what is meant.
   */
  private static BadValue outOfScale(BigDecimal number, EpochUnit unit, @Nullable EpochUnit own)
      throws BadValue {
    String looks = own == null ? "is out of scale" : "looks like " + own.word();
    String meaning =
        Instant.ofEpochMilli(EpochNumber.toMillis(number, unit))
            + (own == null ? ", as from a wrong clock" : "");
    return new BadValue(
        "%s, but the column's unit is %s; mend the row. Only if it means %s, say --time-unit %s"
            .formatted(looks, unit.word(), meaning, unit.symbol()));
  }

  /** Says how values like these are read, with each assumption. */
  public String describe(List<String> sample) {
    String zone = spelling.zone().equals(ZoneOffset.UTC) ? "UTC" : spelling.zone().getId();
    String year = lacksYear ? ", " + years.describe(spelling.zone()) : "";
    if (spelling.pattern() != null) {
      return "format " + spelling.pattern() + ", " + zone + " where no zone is given" + year;
    }
    List<String> parts = new ArrayList<>();
    if (unit != null) {
      parts.add("epoch " + unit.word());
    }
    List<TextTime> times =
        sample.stream().map(TextTime::recognise).filter(Objects::nonNull).toList();
    if (!times.isEmpty()) {
      parts.add(times.stream().allMatch(time -> time.clock() < 0) ? "dates" : "dates and times");
      if (knowsOrder()
          && times.stream().anyMatch(time -> TextDate.Numeric.of(time.date()) != null)) {
        parts.add(order.words);
      }
      if (times.stream().anyMatch(time -> time.zone().isEmpty())) {
        parts.add(zone + " where no zone is given");
      }
    }
    return parts.isEmpty() ? "no time in the first rows" : String.join(", ", parts) + year;
  }

  /** Spares the regular expressions for a time that differs from the last only in its seconds. */
  private static final class SameMinute {
    private static final Pattern SECONDS =
        Pattern.compile(
            "(?:(?<!24):\\d\\d:|^\\d{6} (?!24)\\d{4})([0-5]\\d(?:[.,]\\d+|:\\d{3})?)(?![\\d:])");

    private char[] last = {};
    private int start;
    private int end;
    private long minute;

    void remember(String text, long millis) {
      Matcher seconds = SECONDS.matcher(text);
      forget();
      if (seconds.find()) {
        char[] chars = text.toCharArray();
        start = seconds.start(1);
        end = seconds.end(1);
        minute = millis - millisOf(chars);
        last = minute % 60_000 == 0 ? chars : last;
      }
    }

    void forget() {
      last = new char[0];
    }

    /** Returns {@code NO_TIME} unless the field is in the minute remembered. */
    long parse(Field field) {
      char[] chars = field.chars();
      int length = last.length;
      if (length == 0
          || field.length() != length
          || !Arrays.equals(chars, 0, start, last, 0, start)
          || !Arrays.equals(chars, end, length, last, end, length)) {
        return NO_TIME;
      }
      for (int i = start; i < end; i++) {
        if (i == start + 2 ? chars[i] != last[i] : !Chars.isDigit(chars[i])) {
          return NO_TIME;
        }
      }
      return chars[start] > '5' ? NO_TIME : minute + millisOf(chars);
    }

    private int millisOf(char[] chars) {
      int millis = (chars[start] - '0') * 10 + chars[start + 1] - '0';
      for (int i = start + 3; i < start + 6; i++) {
        millis = millis * 10 + (i < end ? chars[i] - '0' : 0);
      }
      return millis;
    }
  }
}
