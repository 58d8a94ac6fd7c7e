package io.tidemark.traces.time;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What the user said about how times are written. */
public record TimeSpelling(
    @Nullable EpochUnit unit, @Nullable TimeFormat pattern, DateOrder order, ZoneId zone) {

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
}
