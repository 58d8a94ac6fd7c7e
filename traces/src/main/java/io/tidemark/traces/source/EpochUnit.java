package io.tidemark.traces.source;

import java.util.Locale;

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

  /** Returns the short name, such as {@code ms}. */
  public String symbol() {
    return symbol;
  }

  /** Returns the long name, such as {@code milliseconds}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the power of ten that turns one unit into milliseconds. */
  public int exponent() {
    return exponent;
  }
}
