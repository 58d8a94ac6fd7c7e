package io.tidemark.core.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time in milliseconds, as people write and read them. Safe from any thread. */
public final class Durations {
  /** A second in milliseconds. */
  public static final long SECOND = 1000;

  /** A minute in milliseconds. */
  public static final long MINUTE = 60 * SECOND;

  /** An hour in milliseconds. */
  public static final long HOUR = 60 * MINUTE;

  /** A day in milliseconds. */
  public static final long DAY = 24 * HOUR;

  /** A mean year in milliseconds. */
  public static final long YEAR = 365 * DAY + 6 * HOUR;

  /** A unit of time, for an axis or a sentence. */
  public record Unit(String symbol, long millis) {}

  private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d)");
  private static final Unit MILLIS = new Unit("ms", 1);
  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", DAY),
          new Unit("h", HOUR),
          new Unit("min", MINUTE),
          new Unit("s", SECOND),
          MILLIS);

  private Durations() {}

  /**
   * Reads {@code 250ms}, {@code 1.5s}, {@code 2m}, {@code 1h}, {@code 7d} and {@code 0}.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static Duration parse(String text) {
    if (text.strip().equals("0")) {
      return Duration.ZERO;
    }
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is no duration; write 250ms, 5s, 2m, 1h or 0");
    }
    String symbol = parts.group(2).equals("m") ? "min" : parts.group(2);
    long unit = firstUnit(each -> each.symbol.equals(symbol)).millis;
    BigDecimal millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
    try {
      return Duration.ofMillis(millis.longValueExact());
    } catch (ArithmeticException e) {
      boolean whole = millis.stripTrailingZeros().scale() <= 0;
      throw new IllegalArgumentException(
          "'" + text + (whole ? "' is too long" : "' is not a whole number of milliseconds"), e);
    }
  }

  /** The greatest unit of which the length holds at least two, or just about one. */
  public static Unit unitFor(double millis) {
    return firstUnit(
        unit -> {
          double count = Math.abs(millis) / (double) unit.millis;
          return count >= 2 || Math.abs(count - 1) <= 0.005;
        });
  }

  /** Three significant digits: 4.54 s. */
  public static String rough(double millis) {
    Unit unit = Math.abs(millis) >= 2.0 * YEAR ? new Unit("years", YEAR) : unitFor(millis);
    return Text.number(millis / (double) unit.millis) + " " + unit.symbol;
  }

  /** A rough range: "2 s to 5 min", or "30 min" if its ends are close. */
  public static String range(long least, long greatest) {
    String end = rough((double) greatest);
    return greatest - least <= greatest / 20 ? end : rough((double) least) + " to " + end;
  }

  /** In the greatest unit that loses nothing: 1 min, or 4,544 ms. */
  public static String exact(long millis) {
    Unit unit = firstUnit(each -> millis != 0 && millis % each.millis == 0);
    return Text.count(millis / unit.millis) + " " + unit.symbol;
  }

  /** Exact, and roughly too where that is easier to grasp: 322,920,680 ms (3.74 d). */
  public static String both(long millis) {
    String exact = exact(millis);
    String rough = rough((double) millis);
    return millis < 10 * SECOND || millis % MINUTE == 0 || exact.equals(rough)
        ? exact
        : exact + " (" + rough + ")";
  }

  /** As {@link #parse} takes it: 2m. */
  public static String compact(long millis) {
    return exact(millis).replaceAll("[ ,]", "").replace("min", "m");
  }

  private static Unit firstUnit(Predicate<Unit> fits) {
    return UNITS.stream().filter(fits).findFirst().orElse(MILLIS);
  }
}
