package io.tidemark.traces.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
 * @param inputColumn tells the inputs of a join or union apart; if null, Kafka's topics
 * @param keepsOrigins whether the trace can say of each record where in Kafka it is, and its key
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
    @Nullable RecordOrder order,
    @Nullable String inputColumn,
    Selection selection,
    boolean keepsOrigins) {

  /**
   * As the partition, arrival, key or input column: none, also where Kafka's own would be read
   * unasked.
   */
  public static final String NONE = "none";

  /** Returns options that read all rows in UTF-8, refuse bad ones, and leave the rest open. */
  public static ReadOptions defaults() {
    return new ReadOptions(
        null, null, null, null, null, null, null, UTF_8, false, null, null, Selection.ALL, false);
  }

  /** Returns a copy that reads these columns. */
  public ReadOptions withColumns(
      @Nullable String time, @Nullable String arrival, @Nullable String partition) {
    return with(
        draft -> {
          draft.time = time;
          draft.arrival = arrival;
          draft.partition = partition;
        });
  }

  /** Returns a copy that reads keys from this column. */
  public ReadOptions withKeyColumn(@Nullable String key) {
    return with(draft -> draft.key = key);
  }

  /** Returns a copy that reads times in this way. */
  public ReadOptions withSpelling(
      @Nullable EpochUnit unit, @Nullable String format, @Nullable ZoneId localZone) {
    return with(
        draft -> {
          draft.unit = unit;
          draft.format = format;
          draft.localZone = localZone;
        });
  }

  /** Returns a copy that reads text in this encoding. */
  public ReadOptions withEncoding(Charset charset) {
    return with(draft -> draft.charset = charset);
  }

  /** Returns a copy that counts unreadable rows and passes over them. */
  public ReadOptions skippingBadRows() {
    return with(draft -> draft.skips = true);
  }

  /** Returns a copy whose trace gives its records in this order. */
  public ReadOptions withOrder(@Nullable RecordOrder newOrder) {
    return with(draft -> draft.ordered = newOrder);
  }

  /** Returns a copy that reads only these rows. */
  public ReadOptions withSelection(Selection rows) {
    return with(draft -> draft.rows = rows);
  }

  /** Returns a copy that keeps each record's origin, which takes time and disk. */
  public ReadOptions keepingOrigins() {
    return with(draft -> draft.origins = true);
  }

  /** Returns a copy with null for each column that is {@link #NONE}. */
  public ReadOptions withoutNone() {
    return without(NONE::equals, NONE::equals);
  }

  /** Returns the same, less a partition or input column that the source's path gives. */
  public ReadOptions inRowsOf(Source source) {
    return withoutNone().without(source.pathColumns()::containsKey, column -> false);
  }

  private ReadOptions without(Predicate<String> partitionOrInput, Predicate<String> arrivalOrKey) {
    return with(
        draft -> {
          draft.partition = unless(partitionOrInput, partitionColumn);
          draft.input = unless(partitionOrInput, inputColumn);
          draft.arrival = unless(arrivalOrKey, arrivalColumn);
          draft.key = unless(arrivalOrKey, keyColumn);
        });
  }

  private static @Nullable String unless(Predicate<String> dropped, @Nullable String column) {
    return column == null || dropped.test(column) ? null : column;
  }

  private ReadOptions with(Consumer<Draft> change) {
    Draft d = new Draft();
    change.accept(d);
    return new ReadOptions(
        d.time,
        d.arrival,
        d.partition,
        d.key,
        d.unit,
        d.format,
        d.localZone,
        d.charset,
        d.skips,
        d.ordered,
        d.input,
        d.rows,
        d.origins);
  }

  /** A copy that can be changed. */
  private final class Draft {
    @Nullable String time = timeColumn;
    @Nullable String arrival = arrivalColumn;
    @Nullable String partition = partitionColumn;
    @Nullable String key = keyColumn;
    @Nullable EpochUnit unit = timeUnit;
    @Nullable String format = timeFormat;
    @Nullable ZoneId localZone = zone;
    Charset charset = encoding;
    boolean skips = skipBadRows;
    @Nullable RecordOrder ordered = order;
    @Nullable String input = inputColumn;
    Selection rows = selection;
    boolean origins = keepsOrigins;
  }
}
