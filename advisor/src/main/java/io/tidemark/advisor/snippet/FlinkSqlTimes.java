package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.FlinkSqlText.string;

/** Flink SQL that turns a time into a TIMESTAMP_LTZ(3), or into null if a row has none. */
final class FlinkSqlTimes {
  private static final String ISO = "yyyy-MM-dd HH:mm:ss[.SSS][.SS][.S]";

  private FlinkSqlTimes() {}

  /** The parser ignores a pattern's offset, which can be taken off only if it comes last. */
  static TimeField readable(TimeField time) {
    return time.patternHas("XxZ") && !time.pattern().matches("(?s).*[XxZ]('?]'?)?")
        ? time.supplied()
        : time;
  }

  /** The session's zone must be UTC. */
  static String instant(TimeField time, String field) {
    if (time.path().isKafkaTimestamp()) {
      return field;
    }
    return switch (time.form()) {
      case EPOCH_NUMBER, OTHER -> "TO_TIMESTAMP_LTZ(" + SqlNumbers.millis(time, field) + ", 3)";
      case TYPED_INSTANT -> "CAST(" + field + " AS TIMESTAMP_LTZ(3))";
      case TYPED_LOCAL, ISO_LOCAL -> fromIso("CAST(" + field + " AS STRING)", time.zone());
      case ISO_WITH_OFFSET -> lessOffset(fromIso(field, "UTC"), field);
      case PATTERN ->
          time.patternHas("XxZ")
              ? lessOffset(fromPattern(time, field, "UTC"), field)
              : fromPattern(time, field, time.zone());
    };
  }

  private static String fromIso(String text, String zone) {
    return "TO_TIMESTAMP_LTZ(REPLACE(REGEXP_EXTRACT(%s, '^.{19}([.][0-9]{1,3})?', 0), 'T', ' '),\n      %s, %s)"
        .formatted(text, string(ISO), string(zone));
  }

  private static String fromPattern(TimeField time, String text, String zone) {
    return "CAST(TO_TIMESTAMP_LTZ(CAST(%s AS STRING), %s, %s) AS TIMESTAMP_LTZ(3))"
        .formatted(text, string(time.pattern()), string(zone));
  }

  /** Midnight of the epoch at an offset is that offset's negative, in seconds. */
  private static String lessOffset(String asIfUtc, String text) {
    return """
        TIMESTAMPADD(SECOND, CAST(UNIX_TIMESTAMP('1970' || RPAD(COALESCE(
              REGEXP_EXTRACT(REPLACE(%s, ':', ''), '([-+][0-9]{2}([0-9]{2})?)]?$', 1), '+'), 5, '0'), 'yyyyZ') AS INT),
              %s)\
        """
        .formatted(text, asIfUtc);
  }
}
