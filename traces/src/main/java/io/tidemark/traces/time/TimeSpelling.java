package io.tidemark.traces.time;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the user said about how times are written. */
public record TimeSpelling(
    @Nullable EpochUnit unit, @Nullable TimeFormat pattern, DateOrder order, ZoneId zone) {
  /** How far into a row a run may start. */
  public static final int RUN_CELLS = 50;

  public static final int LONGEST_RUN = 7;

  private static final Pattern COMPACT_CLOCK = Pattern.compile("\\d{6}(\\.\\d+)?");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  public static TimeSpelling of(ReadOptions options) {
    String format = options.timeFormat();
    DateOrder order = format == null ? DateOrder.UNKNOWN : DateOrder.of(format);
    TimeFormat pattern =
        format == null || order != DateOrder.UNKNOWN ? null : TimeFormat.of(format);
    ZoneId zone = options.zone();
    return new TimeSpelling(
        options.timeUnit(), pattern, order, zone == null ? ZoneOffset.UTC : zone.normalized());
  }

  public TimeSpelling withOrder(DateOrder known) {
    return new TimeSpelling(unit, pattern, known, zone);
  }

  /** The unit that a value's size suggests, if it is a number and one does. */
  static @Nullable EpochUnit suggestedUnit(String text) {
    BigDecimal number = EpochNumber.parse(text);
    return number == null ? null : EpochNumber.unitOf(number);
  }

  /** Whether the value is a time by its looks or by the user's pattern. */
  public boolean couldBeTime(String text) {
    return suggestedUnit(text) != null
        || (pattern != null && pattern.matches(text))
        || TextTime.recognise(text) != null;
  }

  /**
   * Returns how many cells from this one on make a time together, as {@code Jun,14,15:16:01} do, or
   * 0 if no two or more do.
   */
  public int runWidth(List<String> cells, int from) {
    for (int width = Math.min(LONGEST_RUN, cells.size() - from); width > 1; width--) {
      List<String> run = cells.subList(from, from + width);
      if (pattern == null ? isTime(run) : pattern.matches(String.join(" ", run))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean isTime(List<String> run) {
    int last = run.size() - 1;
    boolean yearLast = last > 2 && YEAR.matcher(run.get(last)).matches();
    int clock = yearLast ? last - 1 : last;
    if (!TextTime.isTimeOfDay(run.get(clock)) && !COMPACT_CLOCK.matcher(run.get(clock)).matches()) {
      return false;
    }
    String text = String.join(" ", run);
    TextTime time = run.contains("") ? null : TextTime.recognise(text);
    // Else the row's number in "1,Jun,14,15:16:01" would make it 1 June 2014.
    return time != null
        && time.clock() >= 0
        && (clock == 1
            || TextTime.lacksYear(text)
            || run.stream().anyMatch(YEAR.asMatchPredicate()));
  }
}
