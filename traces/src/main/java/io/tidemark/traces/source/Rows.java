package io.tidemark.traces.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * An open {@link Source}, as rows of numbered columns. It only finds the rows: which column is the
 * time, and how it is spelled, is decided alike for all of them. Failures that the user can mend
 * are {@link TraceException}s. An instance belongs to one thread.
 */
public interface Rows extends Closeable {
  /** The most rows that a preview is asked for, unless the order of day and month is in doubt. */
  int PREVIEWED = 1000;

  /**
   * Starts at the first row, to look at the start of the source. It may be called several times
   * before {@link #read}, and each call ends the use of the earlier reader.
   */
  RowReader preview(Row row) throws IOException;

  /** Starts at the first row for the last time. Only the columns that the row wants are needed. */
  RowReader read(Row row) throws IOException;

  /** Does {@link #read} in chunks, if the source can be cut. If not, nothing has happened. */
  default Optional<Chunks> cut(Row row) {
    return Optional.empty();
  }

  /** Returns the names of the columns that the first preview has met. Nested ones have dots. */
  List<String> columns();

  /** Returns the steps to a column, of which a nested one has several. */
  default List<String> path(int column) {
    String name = columns().get(column);
    return isTable() ? List.of(name) : List.of(name.split("\\.", -1));
  }

  /** Returns what the source was taken to be, to end the sentence "read as ...". */
  String describe();

  /** Returns how much text the latest preview has taken in, where that must be kept in memory. */
  default int previewedChars() {
    return 0;
  }

  /**
   * Returns how many bytes the rows so far have taken where they are stored, or 0 if that is not
   * known.
   */
  default long bytesRead() {
    return 0;
  }

  /** Returns what the rows so far show to be left out or misread. */
  default Optional<String> warning() {
    return Optional.empty();
  }

  /** Returns how many lines so far had no time, and were taken to go on with the record before. */
  default long joinedLines() {
    return 0;
  }

  /** Returns the column that the format reserves for the record's time. */
  default Optional<String> timeColumn() {
    return Optional.empty();
  }

  /** Returns the column in which the source itself notes when it got each record. */
  default Optional<String> arrivalColumn() {
    return Optional.empty();
  }

  /** Returns whether a broker removes records from the middle of the source, if that is known. */
  default Optional<Boolean> isCompacted() {
    return Optional.empty();
  }

  /**
   * A partition that a source knows before it is read, by its values in the columns of these names.
   */
  record Partition(String topic, String partition, long firstOffset) {}

  /**
   * Returns the partitions of a topic, also those that no row names. Such a source sees to the
   * options' period itself.
   */
  default List<Partition> partitions() {
    return List.of();
  }

  /** Returns whether the source itself says that a Kafka broker stamped the first records. */
  default boolean isLogAppendTime() {
    return false;
  }

  /** Returns whether every row must have each column. If not, a missing one is null. */
  default boolean isTable() {
    return false;
  }
}
