package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import org.jspecify.annotations.Nullable;

/**
 * Java that reads the fields of a record.
 *
 * @param variable holds the record
 * @param nestedType the type of a nested record
 * @param getter the method of both that takes a field's name
 * @param kafkaTimestamp an expression for Kafka's timestamp, or null if that is a field too
 */
record JavaRecords(
    String variable, String nestedType, String getter, @Nullable String kafkaTimestamp) {

  /** An expression for a field as text, which is empty if the field or one around it is null. */
  String text(FieldPath path, Listing out) {
    out.use("java.util", "Objects");
    String top = variable + "." + getter + "(" + out.quote(path.top()) + ")";
    if (path.steps().size() == 1) {
      return "Objects.toString(" + top + ", \"\")";
    }
    out.use("java.util", "Optional");
    String field = "\n      .map(v -> ((" + nestedType + ") v)." + getter + "(";
    return path.descend(
            "Optional.<Object>ofNullable(" + top + ")",
            (outer, name) -> outer + field + out.quote(name) + "))",
            (outer, index) -> outer + element(index, out))
        + "\n      .map(Objects::toString).orElse(\"\")";
  }

  private static String element(int index, Listing out) {
    out.use("java.util", "Arrays", "List");
    return "\n      .map(v -> v instanceof Object[] ? Arrays.asList((Object[]) v) : (List<?>) v)"
        + "\n      .filter(list -> list.size() > %s).map(list -> list.get(%s))"
            .formatted(index, index);
  }

  /**
   * Writes a lambda's body, which returns the event time in epoch milliseconds.
   *
   * @param none what it returns for a record that has no time or is set aside
   */
  void writeEventTime(AdvisedJob job, String none, Listing out) {
    TimeField time = job.time();

    String millis;
    if (fromKafka(time)) {
      millis = String.valueOf(kafkaTimestamp);
      out.code("  if (%s < 0) return %s;".formatted(millis, none));
    } else {
      out.code("  String text = " + text(time.path(), out) + ".strip();");
      out.code("  if (%s) return %s;".formatted(isUntimed("text"), none));
      millis = JavaTimes.millis(time, "text", out);
    }
    if (job.guards().isEmpty()) {
      out.code("  return " + millis + ";");
      return;
    }
    out.code("  long time = " + millis + ";");
    if (job.guardsByArrival()) {
      writeArrival(job.arrival(), out);
    }
    GuardSyntax syntax = new JavaGuards(this, out);
    for (Guard guard : job.guards()) {
      out.code("  if (%s) return %s; // A wrong clock.".formatted(syntax.condition(guard), none));
    }
    out.code("  return time;");
  }

  private void writeArrival(@Nullable TimeField arrival, Listing out) {
    if (arrival == null) {
      out.code("  long arrival = System.currentTimeMillis();");
    } else if (fromKafka(arrival)) {
      out.code("  long arrival = " + kafkaTimestamp + ";");
    } else {
      out.code("  String arrived = " + text(arrival.path(), out) + ".strip();");
      out.code(
          "  long arrival = %s ? time\n      : %s;"
              .formatted(isUntimed("arrived"), JavaTimes.millis(arrival, "arrived", out)));
    }
  }

  private boolean fromKafka(TimeField time) {
    return kafkaTimestamp != null && time.path().isKafkaTimestamp();
  }

  /** Every mark of a missing time that a trace may have, such as NA, is -1 or has no digit. */
  private static String isUntimed(String text) {
    return text + ".matches(\"[^0-9]*|-1|-1[.]0\")";
  }
}
