package io.tidemark.traces.column;

import io.tidemark.traces.source.EpochUnit;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How the times of a column are written, judged by its first thousand rows. Immutable.
 *
 * @param unit that of an {@link Form#EPOCH_NUMBER}, else null
 * @param fractions whether a number, or the seconds of ISO text, has a fraction in some row
 * @param pattern that of a {@link Form#PATTERN}, else null
 * @param zone applies to times that name none
 * @param example the first value as written, or empty if the first rows have none
 */
public record TimeNotation(
    Form form,
    @Nullable EpochUnit unit,
    boolean fractions,
    @Nullable String pattern,
    ZoneId zone,
    String example) {

  /** The kinds of notation that a job must parse differently. */
  public enum Form {
    /** Digits, perhaps with a fraction after a point, that count units since 1970. */
    EPOCH_NUMBER,
    /** An instant that the format has typed as one, as Parquet, Avro and Kafka do. */
    TYPED_INSTANT,
    /** A typed date and time without a zone. */
    TYPED_LOCAL,
    /** {@code 2026-03-14T23:59:55.1Z} or {@code +01:00}; the example shows a space for the T. */
    ISO_WITH_OFFSET,
    /** The same without an offset. */
    ISO_LOCAL,
    /** Text that the user's {@link java.time.format.DateTimeFormatter} pattern reads. */
    PATTERN,
    /** Anything else: other text, a mixture, or a time in several columns. */
    OTHER
  }
}
