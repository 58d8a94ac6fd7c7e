package io.tidemark.advisor.snippet;

/** Java that turns a time's text into epoch milliseconds, floored. */
final class JavaTimes {
  private JavaTimes() {}

  /** A typed time is read through its text too, which for those of java.time is ISO 8601. */
  static String millis(TimeField time, String text, Listing out) {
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
