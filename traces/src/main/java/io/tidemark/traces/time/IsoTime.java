package io.tidemark.traces.time;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.Field;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;

/**
 * The common case of {@link TextTime}, many times faster: {@code 2026-03-14T23:59:55} with a T or a
 * space, any fraction, and Z, an offset or no zone.
 */
final class IsoTime {
  private static final int SECONDS_END = 19;

  private IsoTime() {}

  /** Returns {@code NO_TIME} for whatever {@link TextTime} must decide. */
  static long parse(Field field, ZoneId zone) throws BadValue {
    char[] c = field.chars();
    int length = field.length();
    if (length < SECONDS_END
        || c[4] != '-'
        || c[7] != '-'
        || (c[10] != 'T' && c[10] != ' ')
        || c[13] != ':'
        || c[16] != ':') {
      return NO_TIME;
    }
    int century = pair(c, 0, 99);
    int years = pair(c, 2, 99);
    int month = pair(c, 5, 12);
    int day = pair(c, 8, 31);
    int hour = pair(c, 11, 23);
    int minute = pair(c, 14, 59);
    int second = pair(c, 17, 59);
    int year = century * 100 + years;
    if ((century | years | (month - 1) | (day - 1) | hour | minute | second) < 0
        || day > Month.of(month).length(Year.isLeap(year))) {
      return NO_TIME;
    }
    int at = SECONDS_END;
    int millis = 0;
    if (at + 1 < length && (c[at] == '.' || c[at] == ',') && Chars.isDigit(c[at + 1])) {
      int weight = 100;
      for (at++; at < length && Chars.isDigit(c[at]); at++) {
        millis += (c[at] - '0') * weight;
        weight /= 10;
      }
    }
    long days = LocalDate.of(year, month, day).toEpochDay();
    long local = (((days * 24 + hour) * 60 + minute) * 60 + second) * 1000 + millis;
    int rest = length - at;
    if (rest == 0) {
      return Zones.toEpochMillis(local, zone);
    }
    if (rest == 1 && c[at] == 'Z') {
      return local;
    }
    boolean offset = rest == 3 || rest == 5 || (rest == 6 && c[at + 3] == ':');
    if (!offset || (c[at] != '+' && c[at] != '-')) {
      return NO_TIME;
    }
    int hours = pair(c, at + 1, 17);
    int minutes = rest == 3 ? 0 : pair(c, length - 2, 59);
    long east = (hours * 60L + minutes) * 60_000;
    return (hours | minutes) < 0 ? NO_TIME : c[at] == '+' ? local - east : local + east;
  }

  /** Two digits, or -1 if they are none or exceed {@code max}. */
  private static int pair(char[] c, int at, int max) {
    int value = (c[at] - '0') * 10 + (c[at + 1] - '0');
    return Chars.isDigit(c[at]) && Chars.isDigit(c[at + 1]) && value <= max ? value : -1;
  }
}
