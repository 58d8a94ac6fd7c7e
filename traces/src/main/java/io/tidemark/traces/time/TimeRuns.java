package io.tidemark.traces.time;

import java.util.List;
import java.util.regex.Pattern;

/** Finds a time that is spread over neighbouring cells, such as {@code Jun,14,15:16:01}. */
public final class TimeRuns {
  /** How far into a row a run may start. */
  public static final int CELLS = 50;

  public static final int LONGEST = 7;

  private static final Pattern COMPACT_CLOCK = Pattern.compile("\\d{6}(\\.\\d+)?");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private TimeRuns() {}

  /** Returns how many cells from this one on make a time together, or 0 if no two or more do. */
  public static int width(List<String> cells, int from, TimeSpelling spelling) {
    TimeFormat pattern = spelling.pattern();
    for (int width = Math.min(LONGEST, cells.size() - from); width > 1; width--) {
      List<String> run = cells.subList(from, from + width);
      if (pattern == null ? isTime(run) : pattern.matches(String.join(" ", run))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean isTime(List<String> run) {
    int last = run.size() - 1;
    boolean yearLast = last > 2 && YEAR.matcher(run.get(last)).matches();
    int clock = yearLast ? last - 1 : last;
    if (!TextTime.isTimeOfDay(run.get(clock)) && !COMPACT_CLOCK.matcher(run.get(clock)).matches()) {
      return false;
    }
    String text = String.join(" ", run);
    TextTime time = run.contains("") ? null : TextTime.recognise(text);
    // Else the row's number in "1,Jun,14,15:16:01" would make it 1 June 2014.
    return time != null
        && time.clock() >= 0
        && (clock == 1
            || TextTime.lacksYear(text)
            || run.stream().anyMatch(YEAR.asMatchPredicate()));
  }
}
