package io.tidemark.workloads.source.internal.text;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;

/**
 * A text format, with all that the start of one file has shown: enough to read it from the top. The
 * methods other than {@link #open} answer for the {@link EventSource}.
 */
public interface TextFormat {
  /** Starts reading. A second call, on the same text, numbers the columns as the first did. */
  RowReader open(Reader text, Row row) throws IOException;

  List<String> columns();

  default List<String> path(int column) {
    return List.of(columns().get(column));
  }

  String describe();

  default Optional<String> warning() {
    return Optional.empty();
  }

  default long joinedLines() {
    return 0;
  }

  default Optional<String> timeColumn() {
    return Optional.empty();
  }

  default boolean isLogAppendTime() {
    return false;
  }

  default boolean isTable() {
    return false;
  }
}
