package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import io.tidemark.traces.column.TimeNotation.Form;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Names, strings, intervals and times as Flink SQL writes them. */
final class FlinkSqlText {
  /** The leading field of an interval may have three digits. */
  private static final Duration TOO_LONG = Duration.ofDays(1000);

  private FlinkSqlText() {}

  static String field(FieldPath path) {
    return path.descend(
        name(path.top()),
        (outer, step) -> outer + "." + name(step),
        (outer, index) -> outer + "[" + (index + 1) + "]");
  }

  /** A null is empty, as in the trace. */
  static String asText(FieldPath path) {
    return "COALESCE(CAST(" + field(path) + " AS STRING), '')";
  }

  private static String name(String name) {
    if (name.isEmpty()) {
      throw new Inexpressible("A column has no name. Give it one in the trace and the table.");
    }
    return "`" + visible(name).replace("`", "``") + "`";
  }

  private static String string(String text) {
    return "'" + visible(text).replace("'", "''") + "'";
  }

  private static String visible(String text) {
    if (!text.codePoints().allMatch(Language::isVisible)) {
      throw new Inexpressible(
          "It has no escape for the line break or hidden character in %s. Rename it."
              .formatted(Language.SQL.quote(text)));
    }
    return text;
  }

  static String interval(long millis) {
    Duration length = Duration.ofMillis(millis);
    if (millis < 0 || length.compareTo(TOO_LONG) >= 0) {
      throw new Inexpressible("Its intervals must be shorter than 1,000 days. Use DataStream.");
    }
    if (millis < 1_000_000) {
      String seconds = BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
      return "INTERVAL '" + seconds + "' SECOND" + (millis < 100_000 ? "" : "(3)");
    }
    return String.format(
        Locale.ROOT,
        "INTERVAL '%d %02d:%02d:%02d.%03d' DAY%s TO SECOND",
        length.toDays(),
        length.toHoursPart(),
        length.toMinutesPart(),
        length.toSecondsPart(),
        length.toMillisPart(),
        length.toDays() < 100 ? "" : "(3)");
  }

  static String isOneOf(FieldPath field, List<String> values) {
    return asText(field)
        + values.stream().map(FlinkSqlText::string).collect(joining(", ", " IN (", ")"));
  }

  /** The parser ignores a pattern's offset, which can be taken off only if it comes last. */
  static TimeField readable(TimeField time) {
    return time.patternHas("XxZ") && !time.pattern().matches("(?s).*[XxZ]('?]'?)?")
        ? time.supplied()
        : time;
  }

  /**
   * A time as a TIMESTAMP_LTZ(3), or null if a row has none. The session's zone must be UTC. The
   * field is read through its text, so the table may give it any type. Only functions that Flink
   * 1.20 has are used.
   */
  static String instant(TimeField time, String field) {
    if (time.path().isKafkaTimestamp()) {
      return field;
    }
    String text = "CAST(" + field + " AS STRING)";
    String parsed =
        switch (time.form()) {
          case EPOCH_NUMBER, OTHER -> "TO_TIMESTAMP_LTZ(" + time.sqlMillis(text) + ", 3)";
          case TYPED_INSTANT, ISO_WITH_OFFSET -> lessOffset(fromIso(text), text);
          case TYPED_LOCAL, ISO_LOCAL -> inZone(fromIso(text), time.zone());
          case PATTERN ->
              time.patternHas("XxZ")
                  ? lessOffset(fromPattern(time, text), text)
                  : inZone(fromPattern(time, text), time.zone());
        };
    boolean local = List.of(Form.TYPED_LOCAL, Form.ISO_LOCAL, Form.PATTERN).contains(time.form());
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
