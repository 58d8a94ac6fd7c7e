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
      out.code("  if (%s < 0) return %s;", millis, none);
    } else {
      out.code("  String text = " + text(time.path(), out) + ".strip();");
      out.code("  if (%s) return %s;", isUntimed("text"), none);
      millis = millis(time, "text", out);
    }
    if (job.guards().isEmpty()) {
      out.code("  return " + millis + ";");
      return;
    }
    out.code("  long time = " + millis + ";");
    if (job.guardsByArrival()) {
      writeArrival(job.arrival(), out);
    }
    GuardSyntax syntax =
        GuardSyntax.inMillis(
            "time",
            "arrival",
            Listing::number,
            (field, values) -> out.list(values) + ".contains(" + text(field, out) + ")");
    for (Guard guard : job.guards()) {
      out.code("  if (%s) return %s; // A wrong clock.", syntax.condition(guard), none);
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
          "  long arrival = %s ? time\n      : %s;",
          isUntimed("arrived"), millis(arrival, "arrived", out));
    }
  }

  private boolean fromKafka(TimeField time) {
    return kafkaTimestamp != null && time.path().isKafkaTimestamp();
  }

  /** Every mark of a missing time that a trace may have, such as NA, is -1 or has no digit. */
  private static String isUntimed(String text) {
    return text + ".matches(\"[^0-9]*|-1|-1[.]0\")";
  }

  /** A typed time is read through its text too, which for those of java.time is ISO 8601. */
  private static String millis(TimeField time, String text, Listing out) {
    return switch (time.form()) {
      case EPOCH_NUMBER, OTHER -> fromNumber(time, text, out);
      case TYPED_INSTANT, ISO_WITH_OFFSET -> {
        out.use("java.time", "OffsetDateTime");
        yield "OffsetDateTime.parse(%s.replace(' ', 'T')).toInstant().toEpochMilli()"
            .formatted(text);
      }
      case TYPED_LOCAL, ISO_LOCAL -> {
        out.use("java.time", "LocalDateTime");
        yield "LocalDateTime.parse(%s.replace(' ', 'T'))\n      .atZone(%s).toInstant().toEpochMilli()"
            .formatted(text, zone(time, out));
      }
      case PATTERN -> fromPattern(time, text, out);
    };
  }

  private static String fromNumber(TimeField time, String text, Listing out) {
    out.use("java.math", "BigDecimal", "RoundingMode");
    String factor = time.millisPerUnit();
    String scaled =
        factor.equals("1") ? "" : ".multiply(new BigDecimal(\"" + factor + "\"))\n      ";
    return "new BigDecimal(%s)%s.setScale(0, RoundingMode.FLOOR).longValue()"
        .formatted(text, scaled);
  }

  private static String fromPattern(TimeField time, String text, Listing out) {
    out.use("java.time", "Instant");
    out.use("java.time.format", "DateTimeFormatterBuilder");
    out.use("java.util", "Locale");
    String midnight = "";
    if (!time.patternHas("HhKkAN")) {
      out.use("java.time.temporal", "ChronoField");
      midnight = ".parseDefaulting(ChronoField.HOUR_OF_DAY, 0)";
    }
    return """
        new DateTimeFormatterBuilder().parseCaseInsensitive()
              .appendPattern(%s)%s
              .toFormatter(Locale.US).withZone(%s)
              .parse(%s, Instant::from).toEpochMilli()\
        """
        .formatted(out.quote(time.pattern()), midnight, zone(time, out), text);
  }

  private static String zone(TimeField time, Listing out) {
    out.use("java.time", "ZoneId");
    return "ZoneId.of(" + out.quote(time.zone()) + ")";
  }
}
