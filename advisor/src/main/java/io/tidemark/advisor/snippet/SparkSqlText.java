package io.tidemark.advisor.snippet;

import io.tidemark.traces.column.TimeNotation.Form;
import org.jspecify.annotations.Nullable;

/** Expressions of Spark SQL, which Java and Python both hand to {@code expr}. */
final class SparkSqlText {
  private SparkSqlText() {}

  static String field(FieldPath path) {
    // Unlike a subscript, get does not fail on a short array.
    return path.descend(
        name(path.top()),
        (outer, step) -> outer + "." + name(step),
        (outer, index) -> "get(" + outer + ", " + index + ")");
  }

  static String string(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** Spark's parser refuses some letters and long runs of others that java.time takes. */
  static TimeField readable(TimeField time) {
    return time.unlessPatternHas("EQqunNABgp");
  }

  /** The zone that the session must have, which moves no window. */
  static String zone(TimeField time, @Nullable TimeField arrival) {
    return time.form() == Form.EPOCH_NUMBER && arrival != null ? arrival.zone() : time.zone();
  }

  /** A timestamp in whole milliseconds, or null if a row has none. */
  static String instant(TimeField time) {
    String field = field(time.path());
    if (time.path().isKafkaTimestamp()) {
      return "NULLIF(" + field + ", timestamp_millis(-1))";
    }
    return switch (time.form()) {
      case EPOCH_NUMBER, OTHER -> "timestamp_millis(" + SqlNumbers.millis(time, field) + ")";
      case TYPED_INSTANT, TYPED_LOCAL, ISO_WITH_OFFSET, ISO_LOCAL ->
          floored("TRY_CAST(" + field + " AS TIMESTAMP)");
      case PATTERN ->
          floored(
              "try_to_timestamp(CAST(%s AS STRING), %s)".formatted(field, string(time.pattern())));
    };
  }

  private static String floored(String timestamp) {
    return "date_trunc('MILLISECOND', " + timestamp + ")";
  }
}
