package io.tidemark.workloads.trace;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to read a trace. Immutable. Start from {@link #defaults()}; null leaves a choice to the
 * reader. A column is given by its name, by a dotted path in JSON, or by its number from 1.
 *
 * @param timeColumn holds the event time; if null, the only column that can
 * @param arrivalColumn holds the time at which the record arrived
 * @param partitionColumn tells partitions apart; if null there is one
 * @param timeUnit the unit of times that are numbers
 * @param timeFormat a {@link java.time.format.DateTimeFormatter} pattern, or {@code dmy}, {@code
 *     mdy} or {@code ymd} to give only the order of a date, or {@code excel} for day numbers
 * @param zone the zone of times that name none; if null, UTC
 * @param skipBadRows whether an unreadable row is counted and passed over, rather than refused
 * @param keyColumn tells the keys of windows apart; if null there is one
 */
public record ReadOptions(
    @Nullable String timeColumn,
    @Nullable String arrivalColumn,
    @Nullable String partitionColumn,
    @Nullable EpochUnit timeUnit,
    @Nullable String timeFormat,
    @Nullable ZoneId zone,
    boolean skipBadRows,
    @Nullable String keyColumn) {

  /** Returns options that leave everything to the reader, and refuse bad rows. */
  public static ReadOptions defaults() {
    return new ReadOptions(null, null, null, null, null, null, false, null);
  }

  /** Returns a copy that reads these columns. */
  public ReadOptions withColumns(
      @Nullable String time, @Nullable String arrival, @Nullable String partition) {
    return new ReadOptions(
        time, arrival, partition, timeUnit, timeFormat, zone, skipBadRows, keyColumn);
  }

  /** Returns a copy that reads keys from this column. */
  public ReadOptions withKeyColumn(@Nullable String key) {
    return new ReadOptions(
        timeColumn, arrivalColumn, partitionColumn, timeUnit, timeFormat, zone, skipBadRows, key);
  }

  /** Returns a copy that reads times in this way. */
  public ReadOptions withSpelling(
      @Nullable EpochUnit unit, @Nullable String format, @Nullable ZoneId localZone) {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        unit,
        format,
        localZone,
        skipBadRows,
        keyColumn);
  }

  /** Returns a copy that counts unreadable rows and passes over them. */
  public ReadOptions skippingBadRows() {
    return new ReadOptions(
        timeColumn, arrivalColumn, partitionColumn, timeUnit, timeFormat, zone, true, keyColumn);
  }
}
