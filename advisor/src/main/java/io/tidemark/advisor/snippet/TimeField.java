package io.tidemark.advisor.snippet;

import static java.util.Objects.requireNonNull;

import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.source.EpochUnit;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A time that a job must read. Where no code can read it as the trace's reader did, a field of
 * epoch milliseconds stands in for it, which the user is asked to supply.
 *
 * @param standIn the name for such a field
 * @param replaced what this stands in for, if it does
 */
record TimeField(
    FieldPath path, TimeNotation notation, String standIn, @Nullable TimeField replaced) {
  private static final TimeNotation MILLIS =
      new TimeNotation(Form.EPOCH_NUMBER, EpochUnit.MILLISECONDS, false, null, ZoneOffset.UTC, "");

  static TimeField of(TraceColumn column, TimeNotation notation, String standIn) {
    FieldPath path = FieldPath.of(column);
    TimeField field =
        new TimeField(path, path.isKafkaTimestamp() ? MILLIS : notation, standIn, null);
    // Zone names and weeks mean different things to different parsers.
    return field.form() == Form.OTHER ? field.supplied() : field.unlessPatternHas("zvVOYwWecF");
  }

  /** Gives way to the stand-in if the pattern has a letter that the target's parser lacks. */
  TimeField unlessPatternHas(String letters) {
    return patternHas(letters) ? supplied() : this;
  }

  TimeField supplied() {
    return new TimeField(FieldPath.of(TraceColumn.named(standIn)), MILLIS, standIn, this);
  }

  Form form() {
    return notation.form();
  }

  String pattern() {
    return requireNonNull(notation.pattern());
  }

  boolean patternHas(String letters) {
    return form() == Form.PATTERN
        && pattern().replaceAll("'[^']*'", "").chars().anyMatch(c -> letters.indexOf(c) >= 0);
  }

  String zone() {
    return notation.zone().equals(ZoneOffset.UTC) ? "UTC" : notation.zone().getId();
  }

  /** What turns an epoch number into milliseconds, such as 1000 or 0.001. */
  String millisPerUnit() {
    return BigDecimal.ONE
        .movePointRight(requireNonNull(notation.unit()).exponent())
        .toPlainString();
  }

  /** For a comment: what follows "The event time is". */
  String describe(Listing out) {
    if (replaced != null) {
      String example = replaced.notation.example();
      String times = example.isEmpty() ? "it" : "times like " + out.quote(example);
      return "%s, epoch milliseconds that you compute from %s, as no code here reads %s"
          .formatted(path.describe(out), replaced.path.describe(out), times);
    }
    if (path.isKafkaTimestamp()) {
      return "the timestamp of the Kafka record";
    }
    return path.describe(out)
        + switch (form()) {
          case EPOCH_NUMBER -> ", in epoch " + requireNonNull(notation.unit()).word();
          case TYPED_INSTANT -> ", typed as an instant";
          case TYPED_LOCAL -> ", typed as a local date and time in " + zone();
          case ISO_WITH_OFFSET -> ", text like " + out.quote(notation.example());
          case ISO_LOCAL, PATTERN, OTHER ->
              ", text like "
                  + out.quote(notation.example())
                  + (patternHas("XxZ") ? "" : " in " + zone());
        };
  }

  /**
   * SQL for Flink and Spark: epoch milliseconds, floored, or null for -1 and what is no number. The
   * field may be text. The decimal holds any long, and leaves room to multiply without rounding.
   */
  String sqlMillis(String field) {
    String factor = millisPerUnit();
    return "CAST(FLOOR(NULLIF(TRY_CAST(%s AS DECIMAL(28, 9)), -1)%s) AS BIGINT)"
        .formatted(field, factor.equals("1") ? "" : " * " + factor);
  }
}
