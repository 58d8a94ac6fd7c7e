package io.tidemark.traces.time;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Times that are numbers. They are floored to the millisecond, and never pass through a double. */
public final class EpochNumber {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?\\d{1,30}([.,]\\d{0,40})?([eE][-+]?\\d{1,2})?");
  // Two groups or more, since one, as in 1,234, may as well be a fraction.
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?\\d{1,3}([,.'’_\\h])\\d{3}(\\1\\d{3}){1,8}((?!\\1)[.,]\\d{1,40})?");
  private static final Pattern GROUP_OR_FRACTION = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");
  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

  private EpochNumber() {}

  /**
   * The common case, without allocation: digits, and a fraction after a point.
   *
   * @param anySize whether to accept a number that would suggest another unit
   * @return the time, or -1 if {@link #parse} must decide
   */
  static long parsePlain(Field field, EpochUnit unit, boolean anySize) {
    if (field.kind() == Field.Kind.NUMBER) {
      // Between 1e11 and 1e13 ms. In nanoseconds the end lies beyond a long.
      long value = field.value();
      int exponent = unit.exponent();
      boolean usual =
          value >= POWERS[11 - exponent] && (exponent < -5 || value < POWERS[13 - exponent]);
      return !usual ? -1 : exponent >= 0 ? value * POWERS[exponent] : value / POWERS[-exponent];
    }
    char[] chars = field.chars();
    int length = field.length();
    int digits = 0;
    long millis = 0;
    while (digits < length && Chars.isDigit(chars[digits])) {
      millis = millis * 10 + (chars[digits++] - '0');
    }
    int kept = digits + unit.exponent();
    boolean fits = anySize || (EpochNumber.unitOfDigits(digits) == unit && chars[0] != '0');
    if (digits == 0
        || kept < 1
        || kept > 18
        || !fits
        || (digits < length && chars[digits] != '.')) {
      return -1;
    }
    if (kept < digits) {
      // Not a division: all the digits of a finer unit may have overflowed.
      millis = 0;
      for (int i = 0; i < kept; i++) {
        millis = millis * 10 + (chars[i] - '0');
      }
    }
    int missing = Math.max(0, unit.exponent());
    for (int i = digits + 1; i < length; i++) {
      if (!Chars.isDigit(chars[i])) {
        return -1;
      }
      if (missing > 0) {
        millis = millis * 10 + (chars[i] - '0');
        missing--;
      }
    }
    return millis * POWERS[missing];
  }

  /**
   * The unit that puts a number of this many whole digits between 1e11 and 1e13 ms, if one does.
   */
  private static @Nullable EpochUnit unitOfDigits(int digits) {
    return switch (digits) {
      case 9, 10 -> EpochUnit.SECONDS;
      case 12, 13 -> EpochUnit.MILLISECONDS;
      case 15, 16 -> EpochUnit.MICROSECONDS;
      case 18, 19 -> EpochUnit.NANOSECONDS;
      default -> null;
    };
  }

  /** Returns null if the text is no number. */
  public static @Nullable BigDecimal parse(String text) {
    if (DECIMAL.matcher(text).matches()) {
      return GROUP_OR_FRACTION.matcher(text).matches()
          ? null
          : new BigDecimal(text.replace(',', '.'));
    }
    var grouped = GROUPED.matcher(text);
    return grouped.matches()
        ? new BigDecimal(text.replace(grouped.group(1), "").replace(',', '.'))
        : null;
  }

  /** The one unit that puts the number between 1e11 and 1e13 ms: the years 1973 to 2286. */
  static @Nullable EpochUnit unitOf(BigDecimal number) {
    return number.signum() > 0
        ? EpochNumber.unitOfDigits(number.precision() - number.scale())
        : null;
  }

  static long toMillis(BigDecimal number, EpochUnit unit) throws BadValue {
    BigDecimal millis = number.scaleByPowerOfTen(unit.exponent()).setScale(0, RoundingMode.FLOOR);
    if (millis.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new BadValue("is too large for a time in " + unit.word() + "; check --time-unit");
    }
    return millis.longValue();
  }
}
