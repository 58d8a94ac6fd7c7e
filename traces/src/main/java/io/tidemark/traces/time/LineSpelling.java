package io.tidemark.traces.time;

import java.util.regex.Pattern;

/**
 * The shapes by which a time is told from the text around it. They only find where it ends: {@link
 * TimeParser} reads it. Where one shape is the start of another, the longer comes first.
 */
public enum LineSpelling {
  YEAR_FIRST("\\d{4}([-/.])\\d\\d?\\1\\d\\d?(?:GAP|[T_-])CLOCK ZONE"),
  YEAR_LAST("\\d\\d?([-/.])\\d\\d?\\1(?:\\d{4}(?:GAP|:)|\\d\\d GAP)CLOCK ZONE"),
  MONTH_NAME(
      "WEEKDAY?(?:\\d\\d?[-/\\x20]MONTH[-/\\x20]\\d{4}(?:GAP|:)|\\d\\d?[-/]MONTH[-/]\\d\\d GAP"
          + "|MONTH\\x20+\\d\\d?,?\\x20\\d{4}GAP|(?:19|20)\\d\\d[-/\\x20]MONTH[-/\\x20]+\\d\\d?GAP)"
          + "CLOCK ZONE"),
  YEAR_AFTER_CLOCK(
      "WEEKDAY MONTH\\x20+\\d\\d?GAP CLOCK ZONE\\x20(?:19|20)\\d\\d\\b(?:\\x20 OFFSET)?"),
  NO_YEAR(
      "(?:WEEKDAY?(?:MONTH\\x20+\\d\\d?|\\d\\d?[-/\\x20]MONTH)|[0-3]\\d[-/.][0-3]\\d|[IWEF]\\d{4})"
          + "GAP CLOCK ZONE"),
  COMPACT(
      "(?:[IWEF]?(?:19|20)\\d\\d[01]\\d[0-3]\\d(?:[-T_\\x20]CLOCK|[-T_\\x20]?DIGITS)"
          + "|\\d\\d[0-3]\\d\\d\\d(?:GAP CLOCK|\\x20 DIGITS))ZONE"),
  NUMBER("(?:1\\d{9}(?:\\d{3}){0,3}|9\\d{8}(?:\\d{3})?)(?:\\.\\d+)?(?![\\w]|[-.]\\d)"),
  /** Whatever {@code --time-format} matches. */
  GIVEN("(?!)");

  @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
  private final Pattern shape;

  LineSpelling(String template) {
    String regex =
        template
            .replace(
                "ZONE",
                "(?:Z\\b|\\x20?(?:GMT|UTC)?OFFSET|[-+][01]\\d(?![\\w:-])|\\x20[-+][01]\\d(?=\\x20\\[)"
                    + "|\\x20(?=[A-Z]{3})(?:"
                    + Zones.ABBREVIATIONS
                    + ")(?![\\w=-]))?")
            .replace("OFFSET", "[-+](?:0\\d|1[0-4]):?(?:00|30|45)(?!\\d)")
            .replace(
                "CLOCK",
                "(?:\\d\\d?:\\d\\d?:\\d\\d?:\\d{1,3}(?!\\.?\\d)|\\d\\d?:\\d\\d(?::\\d\\d FRACTION|(?!:\\d))"
                    + "|\\d\\d\\.\\d\\d\\.\\d\\d FRACTION)(?!\\d)(?:\\x20?[AaPp][Mm]\\b)?")
            .replace("DIGITS", "[0-2]\\d[0-5]\\d[0-6]\\d(?:\\d{3}|FRACTION)(?!\\d)")
            .replace("FRACTION", "(?:\\.\\d+|,(?:\\d{3}){1,3}(?!\\.?\\d))?")
            .replace("GAP", "(?:\\x20-\\x20|,?\\x20{1,2})")
            .replace("WEEKDAY", "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},?\\x20)")
            .replace("MONTH", "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}");
    shape = Pattern.compile(regex, Pattern.COMMENTS);
  }

  public Pattern shape() {
    return shape;
  }
}
