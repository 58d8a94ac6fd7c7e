package io.tidemark.workloads.trace;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The unit of a time that is written as a number since 1970. */
public enum EpochUnit {
  SECONDS("s", 3),
  MILLISECONDS("ms", 0),
  MICROSECONDS("us", -3),
  NANOSECONDS("ns", -6);

  private final String symbol;
  private final int exponent;

  EpochUnit(String symbol, int exponent) {
    this.symbol = symbol;
    this.exponent = exponent;
  }

  /**
   * Reads a symbol such as {@code ms}, or a name such as {@code millis} or {@code seconds}.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public static EpochUnit parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT).replaceAll("[µμ]", "u");
    for (EpochUnit unit : values()) {
      if (unit.symbol.equals(name) || (name.length() >= 3 && unit.word().startsWith(name))) {
        return unit;
      }
    }
    throw new IllegalArgumentException("'" + text + "' is no time unit; use s, ms, us or ns");
  }

  /**
   * The unit that puts a number of this many whole digits between 1e11 and 1e13 ms, if one does.
   */
  static @Nullable EpochUnit ofDigits(int digits) {
    return switch (digits) {
      case 9, 10 -> SECONDS;
      case 12, 13 -> MILLISECONDS;
      case 15, 16 -> MICROSECONDS;
      case 18, 19 -> NANOSECONDS;
      default -> null;
    };
  }

  String symbol() {
    return symbol;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** One unit is ten to this power milliseconds. */
  int exponent() {
    return exponent;
  }
}
