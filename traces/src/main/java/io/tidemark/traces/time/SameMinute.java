package io.tidemark.traces.time;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.Field;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spares the regular expressions for a time that differs from the last only in its seconds. */
final class SameMinute {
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
