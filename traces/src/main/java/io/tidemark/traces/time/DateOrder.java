package io.tidemark.traces.time;

import java.util.Arrays;

/** What comes first in a date such as 03/04/26. */
enum DateOrder {
  YEAR_FIRST("ymd", "year first"),
  DAY_FIRST("dmy", "day first"),
  MONTH_FIRST("mdy", "month first"),
  UNKNOWN("", "");

  /** The value of {@code --time-format} that says so. */
  final String option;

  final String words;

  DateOrder(String option, String words) {
    this.option = option;
    this.words = words;
  }

  static DateOrder of(String format) {
    return Arrays.stream(values())
        .filter(order -> order.option.equalsIgnoreCase(format))
        .findFirst()
        .orElse(UNKNOWN);
  }
}
