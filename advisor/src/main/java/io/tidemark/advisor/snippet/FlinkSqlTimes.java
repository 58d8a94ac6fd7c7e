package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.FlinkSqlText.string;

import io.tidemark.traces.column.TimeNotation.Form;

/** Flink SQL that turns a time into a TIMESTAMP_LTZ(3), or into null if a row has none. */
final class FlinkSqlTimes {
  private FlinkSqlTimes() {}

  /** The parser ignores a pattern's offset, which can be taken off only if it comes last. */
  static TimeField readable(TimeField time) {
    return time.patternHas("XxZ") && !time.pattern().matches("(?s).*[XxZ]('?]'?)?")
        ? time.supplied()
        : time;
  }

  /**
   * The session's zone must be UTC. The field is read through its text, so the table may give it
   * any type. Only functions that Flink 1.20 has are used.
   */
  static String instant(TimeField time, String field) {
    if (time.path().isKafkaTimestamp()) {
      return field;
    }
    String text = "CAST(" + field + " AS STRING)";
    String parsed =
        switch (time.form()) {
          case EPOCH_NUMBER, OTHER -> "TO_TIMESTAMP_LTZ(" + SqlNumbers.millis(time, text) + ", 3)";
          case TYPED_INSTANT, ISO_WITH_OFFSET -> lessOffset(fromIso(text), text);
          case TYPED_LOCAL, ISO_LOCAL -> inZone(fromIso(text), time.zone());
          case PATTERN ->
              time.patternHas("XxZ")
                  ? lessOffset(fromPattern(time, text), text)
                  : inZone(fromPattern(time, text), time.zone());
        };
    boolean local =
        time.form() == Form.TYPED_LOCAL
            || time.form() == Form.ISO_LOCAL
            || time.form() == Form.PATTERN;
    // A TIMESTAMP without a zone keeps what was written, so it is still in the zone of the trace.
    String typed = "TRY_CAST(" + text + " AS TIMESTAMP_LTZ(3))";
    return "CASE WHEN TYPEOF(%s) LIKE 'TIMESTAMP%s%%' THEN %s\n      ELSE %s END"
        .formatted(field, local ? "_LTZ" : "", typed, parsed);
  }

  private static String fromIso(String text) {
    return "TRY_CAST(REPLACE(REGEXP_EXTRACT(%s, '^.{19}([.][0-9]{1,3})?', 0), 'T', ' ') AS TIMESTAMP_LTZ(3))"
        .formatted(text);
  }

  private static String fromPattern(TimeField time, String text) {
    return "CAST(TO_TIMESTAMP(%s, %s) AS TIMESTAMP_LTZ(3))".formatted(text, string(time.pattern()));
  }

  /** CONVERT_TZ has only seconds, so it just gives the offset. */
  private static String inZone(String asIfUtc, String zone) {
    if (zone.equals("UTC")) {
      return asIfUtc;
    }
    String seconds = "DATE_FORMAT(" + asIfUtc + ", 'yyyy-MM-dd HH:mm:ss')";
    return "TIMESTAMPADD(SECOND, CAST(UNIX_TIMESTAMP(CONVERT_TZ(%1$s, %2$s, 'UTC'))\n      - UNIX_TIMESTAMP(%1$s) AS INT),\n      %3$s)"
        .formatted(seconds, string(zone.matches("[-+].*") ? "GMT" + zone : zone), asIfUtc);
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
