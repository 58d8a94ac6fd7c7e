package io.tidemark.connectors.parquet;

import static io.tidemark.connectors.parquet.ParquetFormat.FAULTS;

import io.tidemark.connectors.internal.binary.Columns;
import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;

/** One open Parquet file. */
final class ParquetSource implements EventSource {
  private final FileChannel file;
  private final Footer footer;
  private final Columns columns = new Columns();
  private final List<Leaf> leaves;
  private long bytesRead;

  ParquetSource(FileChannel file) throws IOException {
    this.file = file;
    footer = Footer.read(file);
    leaves = new SchemaTree(footer, columns).leaves();
  }

  @Override
  public RowReader preview(Row row) throws IOException {
    columns.startPreview(row);
    return columns.isLearning()
        ? FAULTS.guard(() -> new FirstRows(file, footer, leaves, columns).reader(row))
        : rows(row);
  }

  @Override
  public RowReader read(Row row) throws IOException {
    columns.start(row);
    return rows(row);
  }

  private RowReader rows(Row row) throws IOException {
    List<ColumnCursor> cursors =
        leaves.stream()
            .filter(leaf -> columns.wants(leaf.column()) && !columns.isSpare(leaf.column(), row))
            .map(leaf -> new ColumnCursor(file, footer, leaf))
            .toList();
    ParquetRows rows = new ParquetRows(cursors, columns, row);
    SpareCursors spares =
        new SpareCursors(
            leaves.stream()
                .filter(leaf -> leaf.arrays().isEmpty() && columns.isSpare(leaf.column(), row))
                .map(leaf -> new ColumnCursor(file, footer, leaf))
                .toList(),
            columns);
    double bytesPerRow = (double) file.size() / Math.max(1, footer.rows());
    return FAULTS.guardRows(
        () -> {
          boolean found = rows.next();
          if (found) {
            spares.fill(row);
          }
          bytesRead = (long) (row.line() * bytesPerRow);
          return found;
        });
  }

  @Override
  public List<String> columns() {
    return columns.names();
  }

  @Override
  public String describe() {
    return "Parquet";
  }

  /** Most bytes are never read, so this is the share of the file that the rows so far stand for. */
  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
