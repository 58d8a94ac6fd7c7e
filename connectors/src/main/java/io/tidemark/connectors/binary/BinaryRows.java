package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.traces.json.JsonFields;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.avro.SystemLimitException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;

/** A binary file whose library gives its records, which are then read as JSON is. */
abstract class BinaryRows implements Rows {

  /** Gives records, and then null. */
  interface Cursor extends IOSupplier<JsonNode> {
    @Override
    @Nullable JsonNode get() throws IOException;
  }

  final JsonFields fields;
  private final String format;

  BinaryRows(String format, ReadOptions options) throws TraceException {
    this.format = format;
    fields = new JsonFields(options);
  }

  /** Gives the first records whole. */
  abstract Cursor first() throws IOException;

  @Override
  public final RowReader preview(Row row) throws IOException {
    return row.keepsAll() ? rows(explained(format, this::first), 0, row) : read(row);
  }

  /** A cursor may put some values into the row itself. */
  final RowReader rows(Cursor records, long rowsBefore, Row row) {
    long[] number = {rowsBefore};
    RowReader values =
        () -> {
          row.begin(++number[0]);
          JsonNode record = explained(format, records);
          if (record != null && !(record.isObject() && record.isEmpty())) {
            fields.read(record, row);
          }
          return record != null;
        };
    return fields.rows(values, row);
  }

  @Override
  public final List<String> columns() {
    return fields.columns();
  }

  @Override
  public final List<String> path(int column) {
    return fields.path(column);
  }

  @Override
  public final Optional<String> warning() {
    return fields.warning();
  }

  @Override
  public final String describe() {
    return format;
  }

  static TraceException cutShort(String format) {
    return new TraceException(
        "the " + format + " file is cut short, or still being written; copy or export it again");
  }

  /** Words whatever a library throws. Its own words are never shown: they can hold raw bytes. */
  static <T> T explained(String format, IOSupplier<T> reading) throws TraceException {
    try {
      return reading.get();
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | SnappyError e) {
      TraceException refusal = ExceptionUtils.throwableOfType(e, TraceException.class);
      throw refusal != null
          ? refusal
          : new TraceException(
              "the " + format + " file " + problem(ExceptionUtils.getRootCause(e)), e);
    }
  }

  private static String problem(Throwable cause) {
    if (cause instanceof UnsatisfiedLinkError || cause instanceof SnappyError) {
      return "needs native code that cannot be loaded; run java with -Djava.io.tmpdir=DIR, for a"
          + " folder where programs may be written and run";
    }
    // The decoders allocate what a count inside the data asks for, before they miss the data.
    if (cause instanceof OutOfMemoryError || cause instanceof SystemLimitException) {
      return "is damaged, or too large for this heap; run java with a greater -Xmx";
    }
    String words = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
    if (words.contains("invalid sync")) {
      return "is damaged, or is several joined into one; name the files or their folder instead";
    }
    return "is damaged: a part of it %s; copy or export it again"
        .formatted(words.contains("checksum") ? "fails its checksum" : "cannot be decoded");
  }
}
