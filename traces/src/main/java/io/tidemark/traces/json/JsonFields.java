package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Flattens nested records to columns named by dotted paths, and makes a row of each element at a
 * {@code *}. Every nested format comes here as JSON. The paths are learnt from the first records.
 * After {@link #freeze} whatever leads to no wanted column is skipped unread.
 */
public final class JsonFields {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(TraceLimits.NESTING)
                  .maxStringLength(TraceLimits.RECORD_CHARS)
                  .maxNumberLength(TraceLimits.RECORD_CHARS)
                  .build())
          .build();

  /** Elements of an array that become columns. A long array is a payload, not a set of fields. */
  private static final int ELEMENTS = 32;

  /** A place in the records. */
  public static final class Path {
    private final String name;
    private final List<String> steps;
    private final int depth;
    private final Map<String, Path> children = new HashMap<>();
    private final boolean leadsToRecords;
    private final boolean starred;
    private int column = -1;

    /** Whether it leads only to spare columns. */
    private boolean spare;

    private Path(String name, List<String> steps, @Nullable StarPath records) {
      this.name = name;
      this.steps = steps;
      depth = steps.size();
      leadsToRecords = records != null && (depth == 0 || records.passes(name));
      starred = records != null && records.passes(depth == 0 ? StarPath.STAR : name + ".*");
    }
  }

  public final Path root;
  final @Nullable StarPath records;
  private final Elements elements = new Elements();
  private final List<String> columns = new ArrayList<>();
  private final List<Path> places = new ArrayList<>();
  private int paths;
  private boolean frozen;

  private volatile @Nullable String partlyRead;

  /** A {@code *} in one of the options' columns makes each element there a row of {@link #rows}. */
  public JsonFields(ReadOptions options) throws TraceException {
    records = StarPath.of(options);
    root = new Path("", List.of(), records);
  }

  /** Takes a reader that fills the row through this object, a JSON value at a time. */
  public RowReader rows(RowReader values, Row row) {
    return records == null ? values : elements.of(values, row, records, columns);
  }

  /** Says which values or elements gave no record. */
  public Optional<String> warning() {
    if (records != null) {
      return elements.warning(records);
    }
    String column = partlyRead;
    if (column == null) {
      return Optional.empty();
    }
    String remedy = StarPath.remedy(List.of(StarPath.starred(column)));
    return Optional.of(
        "Column " + Text.quote(column) + " is in only one of several elements; " + remedy + ".");
  }

  public List<String> columns() {
    return columns;
  }

  /** Returns the keys that lead to a column. A key may itself hold a dot. */
  public List<String> path(int column) {
    Path place = places.get(column);
    return place.depth == 0 ? List.of(columns.get(column)) : place.steps;
  }

  /** Returns the column of a path, which it is given when it first holds a plain value. */
  int column(Path path) {
    if (path.column < 0 && !frozen) {
      path.column = columns.size();
      columns.add(path.name.isEmpty() ? "value" : path.name);
      places.add(path);
    }
    return path.column;
  }

  /** Returns null for a path that is not followed. */
  public @Nullable Path child(Path parent, String key) {
    Path child = parent.children.get(key);
    if (child != null || frozen || paths >= TraceLimits.COLUMNS) {
      return child;
    }
    String name = parent.depth == 0 ? key : parent.name + "." + key;
    if (name.length() > TraceLimits.CELL_CHARS) {
      return null;
    }
    paths++;
    child = new Path(name, Stream.concat(parent.steps.stream(), Stream.of(key)).toList(), records);
    parent.children.put(key, child);
    return child;
  }

  /** Learns no more, and forgets the paths that the row does not want, unless it wants them all. */
  public void freeze(Row row) {
    frozen = !row.keepsAll();
    if (frozen) {
      prune(root, row);
    }
  }

  private static boolean prune(Path path, Row row) {
    path.children.values().removeIf(child -> prune(child, row));
    if (path.column >= 0 && !row.wants(path.column)) {
      path.column = -1;
    }
    boolean needed = path.column >= 0 && row.needs(path.column);
    if (needed) {
      // Text that is needed whole must not be opened for the sake of a spare field.
      path.children.values().removeIf(child -> child.spare);
    }
    path.spare =
        !needed && path.depth > 0 && path.children.values().stream().allMatch(child -> child.spare);
    return path.column < 0 && path.children.isEmpty();
  }

  /**
   * Returns whether each record is one row. Then any number of threads may read after {@link
   * #freeze}.
   */
  public boolean isRowByRow() {
    return records == null;
  }

  /** Reads a whole number into the row. */
  public void readNumber(long value, Path path, Row row) {
    int column = column(path);
    if (column >= 0) {
      row.set(column, Field.Kind.NUMBER, value);
    }
  }

  /**
   * Returns whether a field at the top is followed, and with {@code spares} also for their sake.
   */
  public boolean follows(String field, boolean spares) {
    Path path = child(root, field);
    return path != null && (spares || !path.spare);
  }

  /**
   * Reads a record of a binary format into the row. A time that the format has typed is a {@code
   * POJONode} of an {@link Instant} or a {@link LocalDateTime}.
   */
  public void read(JsonNode record, Row row) throws IOException {
    if (record.isObject() && !root.starred) {
      for (Map.Entry<String, JsonNode> field : record.properties()) {
        read(field.getKey(), field.getValue(), row);
      }
    } else {
      read(record, root, row);
    }
  }

  /** Reads a field at the top of a record into the row. */
  public void read(String field, JsonNode value, Row row) throws IOException {
    read(value, child(root, field), row);
  }

  /** A plain value needs no parser, which would cost more than its decoding. */
  private void read(JsonNode value, @Nullable Path path, Row row) throws IOException {
    if (path == null || (path.spare && !row.readsSpares())) {
      return;
    }
    try {
      if (value instanceof POJONode time) {
        putTime(time.getPojo(), column(path), row);
      } else if (value.isValueNode()) {
        char[] chars = value.asText().toCharArray();
        readText(chars, 0, chars.length, path, row);
      } else {
        try (JsonParser parser = value.traverse()) {
          parser.nextToken();
          read(parser, path, row);
        }
      }
    } catch (StreamConstraintsException e) {
      throw new TraceException("line " + row.line() + ": " + explain(e), e);
    }
  }

  /** Reads the value at the parser's token into the row. */
  void read(JsonParser parser, @Nullable Path path, Row row) throws IOException {
    JsonToken token = parser.currentToken();
    if (path == null || (path.spare && !row.readsSpares())) {
      parser.skipChildren();
    } else if (token == JsonToken.VALUE_EMBEDDED_OBJECT) {
      putTime(parser.getEmbeddedObject(), column(path), row);
    } else if (token.isScalarValue()) {
      char[] chars = parser.getTextCharacters();
      if (token == JsonToken.VALUE_STRING) {
        readText(chars, parser.getTextOffset(), parser.getTextLength(), path, row);
      } else {
        put(chars, parser.getTextOffset(), parser.getTextLength(), path, row);
      }
    } else if (path.starred) {
      if (isRecord(path.depth == 0 ? StarPath.STAR : path.name + ".*")) {
        elements.meetRecords();
      }
      while (!parser.nextToken().isStructEnd()) {
        if (token == JsonToken.START_OBJECT) {
          parser.nextToken();
        }
        readElement(parser, child(path, StarPath.STAR), row.line());
      }
    } else {
      // Where a time is expected this is a bad value, and must not pass for a missing one.
      if (path.column >= 0 && path.depth > 0) {
        row.set(path.column, token == JsonToken.START_OBJECT ? "{...}" : "[...]");
      }
      for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
        if (token == JsonToken.START_OBJECT) {
          Path child = child(path, parser.currentName());
          parser.nextToken();
          read(parser, child, row);
        } else {
          Path child = index < ELEMENTS ? child(path, String.valueOf(index)) : null;
          if ((child == null || child.spare) && frozen && parser.hasToken(JsonToken.START_OBJECT)) {
            notePartlyRead(path);
          }
          read(parser, child, row);
        }
      }
    }
  }

  /** Reads the value at the parser's token, whose path ends in a star. */
  void readElement(JsonParser parser, @Nullable Path path, long outerLine) throws IOException {
    Row element = new Row();
    // A parser of one line, or of a string, has no source and knows nothing of the file's lines.
    boolean knowsLines = parser.getInputSource() != null;
    element.begin(knowsLines ? parser.currentTokenLocation().getLineNr() : outerLine);
    elements.read(() -> read(parser, path, element), element, path != null && isRecord(path.name));
  }

  private boolean isRecord(String name) {
    return records != null && records.endsAt(name);
  }

  /** Returns the path of this name. */
  @Nullable Path pathTo(StarPath place) {
    Path path = root;
    for (String step : place.text().split("\\.", -1)) {
      path = path == null ? null : child(path, step);
    }
    return path;
  }

  /** An array has further objects beside the one that is read, which matters if that has a time. */
  private void notePartlyRead(Path path) {
    if (partlyRead == null && !path.spare && path.column >= 0 && ColumnNames.suitsTime(path.name)) {
      partlyRead = path.name;
    }
    path.children.values().forEach(this::notePartlyRead);
  }

  /** Reads text that may itself be a JSON object, as the payload of a Kafka record often is. */
  public void readText(char[] chars, int offset, int length, Path path, Row row)
      throws IOException {
    if (path.spare && !row.readsSpares()) {
      return;
    }
    boolean open = frozen ? !path.children.isEmpty() : path.depth == 1 || path.leadsToRecords;
    if (open && length > 0 && (chars[offset] == '{' || (chars[offset] == '[' && path.starred))) {
      try (JsonParser inner = JSON.createParser(chars, offset, length)) {
        inner.nextToken();
        read(inner, path, row);
        return;
      } catch (JsonParseException e) {
        if (!path.spare && (frozen || path.leadsToRecords)) {
          row.reject(Text.quote(path.name) + " holds broken JSON");
        }
      } catch (StreamConstraintsException e) {
        if (!path.spare) {
          throw e;
        }
      }
    }
    put(chars, offset, length, path, row);
  }

  private static void putTime(Object time, int column, Row row) {
    if (column >= 0 && time instanceof LocalDateTime local) {
      row.set(column, Field.Kind.LOCAL_TIME, local.toInstant(ZoneOffset.UTC).toEpochMilli());
    } else if (column >= 0) {
      row.set(column, Field.Kind.INSTANT, ((Instant) time).toEpochMilli());
    }
  }

  private void put(char[] chars, int offset, int length, Path path, Row row) {
    int column = column(path);
    if (column >= 0) {
      if (frozen && !path.spare && row.field(column) != null) {
        row.reject(Text.quote(path.name) + " occurs twice in the record");
      }
      row.set(column, chars, offset, length);
    }
  }

  /** Says in one line what Jackson objected to. */
  static String explain(JsonProcessingException e) {
    String message = "" + e.getOriginalMessage();
    if (e instanceof StreamConstraintsException) {
      if (message.contains("nesting")) {
        return "the JSON is nested deeper than the limit of " + TraceLimits.NESTING + " levels";
      }
      boolean name = message.startsWith("Name");
      int limit = name ? StreamReadConstraints.DEFAULT_MAX_NAME_LEN : TraceLimits.RECORD_CHARS;
      return "a JSON %s is longer than the limit of %s characters"
          .formatted(name ? "name" : "value", limit);
    }
    if (message.contains("end-of-input")) {
      return "the JSON is cut short";
    }
    return "not valid JSON: "
        + Text.quote(message.replaceFirst("(?s)(: was| \\(code| \\(for).*", ""));
  }
}
