package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Apache Parquet. Past the first rows only the chosen fields are read, and the heap holds one page
 * of each. Safe for any number of threads.
 */
public final class ParquetFormat implements Format {
  static final String NAME = "Parquet";

  /** A table may have a column named PAR1. A file that is still open may hold nothing more. */
  private static final Pattern START =
      Pattern.compile("PAR1(\\z|.{0,16}[\\x00-\\x08\\x15-\\x19])", Pattern.DOTALL);

  /** For {@link java.util.ServiceLoader}. */
  public ParquetFormat() {}

  @Override
  public boolean recognises(String head) {
    return START.matcher(head).lookingAt();
  }

  @Override
  public Rows open(Path path, ReadOptions options) throws IOException {
    MappedFile file = new MappedFile(path);
    try {
      return BinaryRows.explained(NAME, () -> new ParquetRows(file, options));
    } catch (TraceException e) {
      file.close();
      throw e.getCause() instanceof ParquetCryptoRuntimeException
          ? new TraceException("this is an encrypted Parquet file; decrypt it first", e)
          : e;
    }
  }

  private static final class ParquetRows extends BinaryRows {
    /**
     * A row cannot be skipped without being decoded, so spare columns end with this one's group.
     */
    private static final long SPARE_ROWS = 1 << 20;

    /** What the first rows of all fields together may keep. */
    private static final int PREVIEWED_CHARS = 8_000_000;

    private final ParquetFileReader reader;
    private final MessageType schema;
    private final double bytesPerRow;
    private long rowsRead;

    ParquetRows(MappedFile file, ReadOptions options) throws IOException {
      super(NAME, options);
      file.requireEnd();
      reader =
          ParquetFileReader.open(
              file,
              ParquetReadOptions.builder(new PlainParquetConfiguration())
                  .withCodecFactory(new ParquetCodecs())
                  .withUseHadoopVectoredIo(true)
                  .usePageChecksumVerification()
                  .build());
      file.requireOneFile(reader.getRowGroups());
      schema = reader.getFileMetaData().getSchema();
      bytesPerRow = (double) file.getLength() / Math.max(1, reader.getRecordCount());
    }

    /** One field after another, since a page of each of hundreds would not fit in the heap. */
    @Override
    Cursor first() throws IOException {
      List<ObjectNode> rows = new ArrayList<>();
      for (Type field : schema.getFields()) {
        Cursor values = records(() -> List.of(field));
        int room = PREVIEWED_CHARS / schema.getFieldCount();
        JsonNode value;
        for (int row = 0; row < PREVIEWED && room > 0 && (value = values.next()) != null; row++) {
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
    Cursor all(Row row) {
      return records(
          () -> {
            boolean spares = rowsRead < SPARE_ROWS;
            if (!spares) {
              row.endSpares();
            }
            return schema.getFields().stream()
                .filter(f -> fields.follows(f.getName(), spares))
                .toList();
          });
    }

    /** Asks for the fields anew at each row group. */
    private Cursor records(Supplier<List<Type>> wanted) {
      rowsRead = 0;
      return new Cursor() {
        private @Nullable RecordReader<JsonNode> records;
        private int nextGroup;
        private long left;

        @Override
        public @Nullable JsonNode next() throws IOException {
          while (records == null || left == 0) {
            if (nextGroup == reader.getRowGroups().size()) {
              return null;
            }
            left = reader.getRowGroups().get(nextGroup++).getRowCount();
            records = left == 0 ? null : open(nextGroup - 1, new MessageType("row", wanted.get()));
          }
          left--;
          rowsRead++;
          return records.read();
        }
      };
    }

    private RecordReader<JsonNode> open(int group, MessageType wanted) throws IOException {
      reader.setRequestedSchema(wanted);
      PageReadStore pages = reader.readRowGroup(group);
      return new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
          .getColumnIO(wanted)
          .getRecordReader(pages, new ParquetJson(wanted));
    }

    /**
     * Most bytes are never read, so this is the share of the file that the rows so far stand for.
     */
    @Override
    public long bytesRead() {
      return (long) ((double) rowsRead * bytesPerRow);
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
