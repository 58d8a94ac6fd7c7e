package io.tidemark.workloads.trace;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notices several partitions in a Kafka dump that is read as one. It sees every record, since a
 * dump often holds one partition after the other.
 */
final class DumpPartitions {
  private final int column;
  private @Nullable String first;
  private long secondLine;

  /** The column is -1 if there is nothing to watch. */
  DumpPartitions(int column) {
    this.column = column;
  }

  int column() {
    return column;
  }

  void see(Row row) {
    Cell cell = column < 0 || secondLine > 0 ? null : row.cell(column);
    if (cell == null) {
      return;
    }
    if (first == null) {
      first = cell.toString();
    } else if (!cell.is(first)) {
      secondLine = row.line;
    }
  }

  Optional<String> warning() {
    return secondLine == 0
        ? Optional.empty()
        : Optional.of(
            "The dump holds several partitions (the second starts on line "
                + secondLine
                + ") and is read as one, so their interleaving counts as disorder. Add"
                + " --partition-column partition.");
  }
}
