package io.tidemark.connectors.binary;

import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;

/** Apache Avro's container files, read a block at a time. Safe for any number of threads. */
public final class AvroFormat implements Format {
  private static final String NAME = "Avro";

  /** For {@link java.util.ServiceLoader}. */
  public AvroFormat() {}

  @Override
  public boolean recognises(String head) {
    return head.startsWith("Obj\1");
  }

  @Override
  public Rows open(Path file, ReadOptions options) throws IOException {
    return BinaryRows.explained(NAME, () -> new AvroRows(file, options));
  }

  private static final class AvroRows extends BinaryRows {
    private final GenericDatumReader<Object> decoder = new GenericDatumReader<>();
    private final DataFileReader<Object> file;
    private final long start;
    private final long length;

    AvroRows(Path path, ReadOptions options) throws IOException {
      super(NAME, options);
      length = Files.size(path);
      try {
        file = new DataFileReader<>(path.toFile(), decoder);
      } catch (EOFException e) {
        throw cutShort(NAME);
      }
      start = file.previousSync();
    }

    @Override
    Cursor first() throws IOException {
      return records(file.getSchema());
    }

    @Override
    public RowReader read(Row row) throws IOException {
      fields.freeze(row);
      return rows(explained(NAME, this::followed), 0, row);
    }

    /** The library skips the fields that the reader's schema lacks. */
    private Cursor followed() throws IOException {
      Schema whole = file.getSchema();
      if (whole.getType() != Schema.Type.RECORD) {
        return records(whole);
      }
      List<Schema.Field> followed =
          whole.getFields().stream()
              .filter(field -> fields.follows(field.name(), /* spares= */ true))
              .map(field -> new Schema.Field(field, field.schema()))
              .toList();
      return records(Schema.createRecord("Followed", null, null, false, followed));
    }

    private Cursor records(Schema schema) throws IOException {
      decoder.setExpected(schema);
      decoder.setSchema(file.getSchema()); // Only this makes it forget the schema before.
      file.seek(start);
      return () -> {
        if (file.hasNext()) {
          return AvroJson.json(schema, file.next());
        }
        // The library takes a block that is cut short for the end of the file.
        if (file.previousSync() != length) {
          throw cutShort(NAME);
        }
        return null;
      };
    }

    @Override
    public long bytesRead() {
      return file.previousSync();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
