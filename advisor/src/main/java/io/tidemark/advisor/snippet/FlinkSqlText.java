package io.tidemark.advisor.snippet;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Names, strings and intervals as Flink SQL writes them. */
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

  static String string(String text) {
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
}
