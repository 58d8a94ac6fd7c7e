package io.tidemark.traces.source;

import static io.tidemark.traces.source.Chars.isBlank;
import static io.tidemark.traces.source.Chars.isDigit;

import java.time.Instant;
import java.util.Arrays;

/**
 * One value of a {@link Row}: text without the blanks around it, or a number or time that its
 * format has typed as one. The next row overwrites it. An instance belongs to one thread.
 */
public final class Field {
  private static final String[] NULLS = {
    "null",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "nat",
    "none",
    "nil",
    "\\n",
    "-",
    "-1",
    "-1.0",
    "no_timestamp"
  };

  /** What a field holds. */
  public enum Kind {
    /** Characters, which may spell a number or a time. */
    TEXT,
    /** A whole number, which stands for its decimal digits. */
    NUMBER,
    /** Epoch milliseconds. */
    INSTANT,
    /** A date and time without a zone, as the epoch milliseconds that it would be in UTC. */
    LOCAL_TIME
  }

  private static final int UNSPELLED = -1;

  private char[] chars = new char[32];
  private int length;
  private Kind kind = Kind.TEXT;
  private long value;

  /** Makes an empty field. */
  public Field() {}

  /** Returns a field that holds this text. */
  public static Field of(String text) {
    Field field = new Field();
    field.set(text.toCharArray(), 0, text.length());
    return field;
  }

  /** Keeps one character past the limit, so that a longer value can be told from a legal one. */
  public void set(char[] source, int offset, int count) {
    kind = Kind.TEXT;
    copy(source, offset, count);
  }

  void setTyped(Kind typed, long number) {
    kind = typed;
    value = number;
    length = UNSPELLED;
  }

  /** Makes the field empty. */
  public void clear() {
    kind = Kind.TEXT;
    length = 0;
  }

  private void copy(char[] source, int offset, int count) {
    int start = offset;
    int end = offset + count;
    while (start < end && isBlank(source[start])) {
      start++;
    }
    while (start < end && isBlank(source[end - 1])) {
      end--;
    }
    length = Math.min(end - start, TraceLimits.CELL_CHARS + 1);
    if (length > chars.length) {
      chars = new char[Math.max(length, 2 * chars.length)];
    }
    System.arraycopy(source, start, chars, 0, length);
  }

  /** Returns what the field holds. */
  public Kind kind() {
    return kind;
  }

  /** Returns the number or the time of a field that is not {@link Kind#TEXT}. */
  public long value() {
    return value;
  }

  /** Returns the number of characters. A typed time is spelled in ISO 8601 when first asked. */
  public int length() {
    if (length == UNSPELLED) {
      String text =
          kind == Kind.NUMBER ? Long.toString(value) : Instant.ofEpochMilli(value).toString();
      copy(text.toCharArray(), 0, text.length() - (kind == Kind.LOCAL_TIME ? 1 : 0));
    }
    return length;
  }

  /** Returns the buffer whose first {@link #length} characters are the text. Do not change it. */
  public char[] chars() {
    int unused = length();
    return chars;
  }

  /** Returns whether the field holds just this text. */
  public boolean is(String text) {
    int count = length();
    int same = 0;
    while (same < count && same < text.length() && chars[same] == text.charAt(same)) {
      same++;
    }
    return same == count && same == text.length();
  }

  /** Returns a number that differs for any two texts but one pair in 2^64. */
  public long fingerprint() {
    int count = length();
    long hash = count * 0xBF58476D1CE4E5B9L;
    for (int i = 0; i < count; i++) {
      hash = (hash + chars[i] + 1) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return hash;
  }

  /** Returns whether the text was cut off at {@link TraceLimits#CELL_CHARS}. */
  public boolean isTooLong() {
    return length > TraceLimits.CELL_CHARS;
  }

  /** Returns whether this is one of the ways in which tools write "no value". */
  public boolean isNull() {
    if (kind != Kind.TEXT) {
      return kind == Kind.NUMBER && value == -1;
    }
    if (length > 0 && isDigit(chars[0])) {
      return false;
    }
    return length == 0 || Arrays.stream(NULLS).anyMatch(toString()::equalsIgnoreCase);
  }

  @Override
  public String toString() {
    return new String(chars(), 0, length());
  }
}
