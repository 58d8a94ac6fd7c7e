package io.tidemark.traces.source;

/** What every reader needs to know of characters. */
public final class Chars {
  private Chars() {}

  /** Counts the no-break spaces of spreadsheets, and the marks that joined files leave inside. */
  public static boolean isBlank(char c) {
    return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B));
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
