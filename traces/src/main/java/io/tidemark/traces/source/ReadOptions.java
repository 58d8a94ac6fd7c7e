package io.tidemark.traces.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to read a trace. Immutable. Start from {@link #defaults()}; null leaves a choice to the
 * reader. A column is given by its name, by a dotted path in nested data, or by its number from 1.
 * A {@code *} in a path makes each element there a record. Messages name each component as the
 * command line does: {@code timeColumn} is {@code --time-column}.
 *
 * @param timeColumn holds the event time; if null, the only column that can
 * @param arrivalColumn holds the time at which the record arrived; if null, Kafka's timestamp where
 *     that differs from the event time
 * @param partitionColumn tells partitions apart; if null, Kafka's partitions, or else there is one
 * @param keyColumn tells the keys of windows apart; if null there is one
 * @param timeUnit the unit of times that are numbers
 * @param timeFormat a {@link java.time.format.DateTimeFormatter} pattern, or {@code dmy}, {@code
 *     mdy} or {@code ymd} to give only the order of a date, or {@code excel} for day numbers
 * @param zone the zone of times that name none; if null, UTC
 * @param encoding that of text without a byte-order mark
 * @param skipBadRows whether an unreadable row is counted and passed over, rather than refused
 * @param order if null, by arrival where there are partitions and arrival times
 */
public record ReadOptions(
    @Nullable String timeColumn,
    @Nullable String arrivalColumn,
    @Nullable String partitionColumn,
    @Nullable String keyColumn,
    @Nullable EpochUnit timeUnit,
    @Nullable String timeFormat,
    @Nullable ZoneId zone,
    Charset encoding,
    boolean skipBadRows,
    @Nullable RecordOrder order) {

  /**
   * As the partition, arrival or key column: none, also where Kafka's own would be read unasked.
   */
  public static final String NONE = "none";

  /** Returns options that read UTF-8, refuse bad rows, and leave the rest open. */
  public static ReadOptions defaults() {
    return new ReadOptions(null, null, null, null, null, null, null, UTF_8, false, null);
  }

  /** Returns a copy that reads these columns. */
  public ReadOptions withColumns(
      @Nullable String time, @Nullable String arrival, @Nullable String partition) {
    return new ReadOptions(
        time,
        arrival,
        partition,
        keyColumn,
        timeUnit,
        timeFormat,
        zone,
        encoding,
        skipBadRows,
        order);
  }

  /** Returns a copy that reads keys from this column. */
  public ReadOptions withKeyColumn(@Nullable String key) {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        key,
        timeUnit,
        timeFormat,
        zone,
        encoding,
        skipBadRows,
        order);
  }

  /** Returns a copy that reads times in this way. */
  public ReadOptions withSpelling(
      @Nullable EpochUnit unit, @Nullable String format, @Nullable ZoneId localZone) {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        keyColumn,
        unit,
        format,
        localZone,
        encoding,
        skipBadRows,
        order);
  }

  /** Returns a copy that reads text in this encoding. */
  public ReadOptions withEncoding(Charset charset) {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        keyColumn,
        timeUnit,
        timeFormat,
        zone,
        charset,
        skipBadRows,
        order);
  }

  /** Returns a copy that counts unreadable rows and passes over them. */
  public ReadOptions skippingBadRows() {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        keyColumn,
        timeUnit,
        timeFormat,
        zone,
        encoding,
        true,
        order);
  }

  /** Returns a copy whose trace gives its records in this order. */
  public ReadOptions withOrder(@Nullable RecordOrder newOrder) {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        keyColumn,
        timeUnit,
        timeFormat,
        zone,
        encoding,
        skipBadRows,
        newOrder);
  }

  /** Returns a copy with null for each column that is {@link #NONE}. */
  public ReadOptions withoutNone() {
    return withColumns(timeColumn, named(arrivalColumn), named(partitionColumn))
        .withKeyColumn(named(keyColumn));
  }

  private static @Nullable String named(@Nullable String column) {
    return NONE.equals(column) ? null : column;
  }
}
