package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.traces.source.Chunks;
import io.tidemark.traces.source.Chunks.Chunk;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A Parquet file's rows. Its row groups are the chunks. */
final class ParquetRows extends BinaryRows implements Chunks {
  /** A row cannot be skipped without being decoded, so spare columns end with this one's group. */
  private static final long SPARE_ROWS = 1 << 20;

  /** What the first rows of all fields together may keep. */
  private static final int PREVIEWED_CHARS = 8_000_000;

  private final ParquetFileReader reader;
  private final MessageType schema;
  private final double bytesPerRow;

  /** For each row group the number of its first row, and last the number of all. */
  private final long[] firstRows;

  private long rowsRead;
  private int nextChunk;

  ParquetRows(ParquetFormat.MappedFile file, ReadOptions options) throws IOException {
    super(ParquetFormat.NAME, options);
    file.requireEnd();
    reader =
        ParquetFileReader.open(
            file,
            ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetFormat.Codecs())
                .withUseHadoopVectoredIo(true)
                .usePageChecksumVerification()
                .build());
    file.requireOneFile(reader.getRowGroups());
    schema = reader.getFileMetaData().getSchema();
    firstRows = new long[reader.getRowGroups().size() + 1];
    for (int group = 1; group < firstRows.length; group++) {
      firstRows[group] = firstRows[group - 1] + reader.getRowGroups().get(group - 1).getRowCount();
    }
    bytesPerRow = (double) file.getLength() / Math.max(1, reader.getRecordCount());
  }

  /** One field after another, since a page of each of hundreds would not fit in the heap. */
  @Override
  Cursor first() throws IOException {
    List<ObjectNode> rows = new ArrayList<>();
    for (Type field : schema.getFields()) {
      MessageType alone = new MessageType("row", field);
      Cursor values = from(0, group -> open(group, alone, new ParquetJson(alone)));
      int room = PREVIEWED_CHARS / schema.getFieldCount();
      JsonNode value;
      for (int row = 0; row < PREVIEWED && room > 0 && (value = values.get()) != null; row++) {
        if (row == rows.size()) {
          rows.add(JsonNodeFactory.instance.objectNode());
        }
        rows.get(row).setAll((ObjectNode) value);
        room -= chars(value);
      }
    }
    Iterator<ObjectNode> next = rows.iterator();
    return () -> next.hasNext() ? next.next() : null;
  }

  private static int chars(JsonNode value) {
    return 10 + value.asText().length() + value.valueStream().mapToInt(ParquetRows::chars).sum();
  }

  @Override
  public RowReader read(Row row) {
    fields.freeze(row);
    return rest(List.of(), row);
  }

  @Override
  public Optional<Chunks> cut(Row row) {
    fields.freeze(row);
    return fields.isRowByRow() ? Optional.of(this) : Optional.empty();
  }

  @Override
  public @Nullable Chunk next() {
    if (nextChunk == firstRows.length - 1) {
      return null;
    }
    int group = nextChunk++;
    rowsRead = firstRows[nextChunk];
    return new Chunk() {
      @Override
      public long mostRows() {
        return firstRows[group + 1] - firstRows[group];
      }

      @Override
      public RowReader read(Row row) throws IOException {
        return rows(
            explained(ParquetFormat.NAME, () -> followed(group, row)), firstRows[group], row);
      }
    };
  }

  @Override
  public RowReader rest(List<Chunk> last, Row row) {
    int first = nextChunk - last.size();
    return rows(from(first, group -> followed(group, row)), firstRows[first], row);
  }

  private Cursor from(int firstGroup, IOFunction<Integer, Cursor> opening) {
    return new Cursor() {
      private Cursor records = () -> null;
      private int nextGroup = firstGroup;

      @Override
      public @Nullable JsonNode get() throws IOException {
        JsonNode record;
        while ((record = records.get()) == null && nextGroup < firstRows.length - 1) {
          records = opening.apply(nextGroup++);
          rowsRead = firstRows[nextGroup];
        }
        return record;
      }
    };
  }

  /** Plain values at the top go straight to the row. */
  private Cursor followed(int group, Row row) throws IOException {
    if (firstRows[group] >= SPARE_ROWS) {
      row.endSpares();
    }
    MessageType wanted =
        new MessageType(
            "row",
            schema.getFields().stream()
                .filter(f -> fields.follows(f.getName(), !row.sparesEnded()))
                .toList());
    return open(
        group,
        wanted,
        fields.isRowByRow() ? new ParquetJson(wanted, fields, row) : new ParquetJson(wanted));
  }

  private Cursor open(int group, MessageType wanted, ParquetJson json) throws IOException {
    long rows = firstRows[group + 1] - firstRows[group];
    if (rows == 0) {
      return () -> null;
    }
    PageReadStore pages;
    synchronized (reader) {
      reader.setRequestedSchema(wanted);
      pages = reader.readRowGroup(group);
    }
    RecordReader<JsonNode> records =
        new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
            .getColumnIO(wanted)
            .getRecordReader(pages, json);
    long[] left = {rows};
    return () -> left[0]-- > 0 ? records.read() : null;
  }

  /** Most bytes are never read, so this is the share of the file that the rows so far stand for. */
  @Override
  public long bytesRead() {
    return (long) ((double) rowsRead * bytesPerRow);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
