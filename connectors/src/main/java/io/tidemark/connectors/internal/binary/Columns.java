package io.tidemark.connectors.internal.binary;

import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.internal.Chars;
import io.tidemark.workloads.trace.TraceException;
import io.tidemark.workloads.trace.TraceLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a binary file, and the way of its values into a row. While it learns, the fields
 * of the JSON objects in a text column become further columns.
 */
public final class Columns {
  private static final int MOST_JSON_COLUMNS = 32;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Integer, JsonColumn> jsonColumns = new HashMap<>();
  private final ValueText text = new ValueText();
  private boolean[] wanted = {};
  private @Nullable JsonColumn[] wantedJson = {};
  private boolean learning = true;

  /** Returns the dotted path of a field. The record itself has an empty path. */
  public static String path(String parent, String field) {
    return parent.isEmpty() ? field : parent + "." + field;
  }

  /**
   * Returns how deep the wanted arrays lie in each other, given their paths with the closing star.
   * Each element of the innermost is a record, so two arrays side by side are refused.
   */
  public static int nesting(Collection<String> arrays) throws TraceException {
    List<String> paths = List.copyOf(new TreeSet<>(arrays));
    for (int i = 1; i < paths.size(); i++) {
      if (!paths.get(i).startsWith(paths.get(i - 1) + ".")) {
        throw new TraceException(
            Chars.quote(paths.get(i - 1))
                + " and "
                + Chars.quote(paths.get(i))
                + " are different arrays, and only the elements of one can be the records; name"
                + " columns in one of them or outside both");
      }
    }
    return paths.size();
  }

  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** Adds a column, even if there is one of this name. */
  public int add(String name) {
    numbers.putIfAbsent(name, names.size());
    names.add(name);
    return names.size() - 1;
  }

  /** Returns the column of this name, which is added if need be; or -1 past the limit. */
  public int numberOf(String name) {
    Integer known = numbers.get(name);
    return known != null ? known : names.size() < TraceLimits.COLUMNS ? add(name) : -1;
  }

  /** Starts a preview, which learns if its row keeps every column. */
  public void startPreview(Row row) {
    if (!learning || !row.wants(names.size())) {
      start(row);
    }
  }

  /** Starts a pass that learns nothing. */
  public void start(Row row) {
    learning = false;
    wanted = new boolean[names.size()];
    wantedJson = new JsonColumn[names.size()];
    for (int column = 0; column < wanted.length; column++) {
      JsonColumn json = jsonColumns.get(column);
      wantedJson[column] = json != null && json.select(row) ? json : null;
      wanted[column] = row.wants(column) || wantedJson[column] != null;
    }
  }

  public boolean isLearning() {
    return learning;
  }

  /** Whether the pass needs the column, or a JSON field in it. */
  public boolean wants(int column) {
    return learning || wanted[column];
  }

  /** Whether the column is wanted only as a spare one of this row. */
  public boolean isSpare(int column, Row row) {
    return !learning && wanted[column] && wantedJson[column] == null && !row.needs(column);
  }

  public void put(Value value, Row row) throws IOException {
    if (!row.readsSpares() && isSpare(value.column, row)) {
      return;
    }
    Meaning meaning = value.type.meaning();
    boolean isTime = meaning == Meaning.INSTANT || meaning == Meaning.LOCAL_TIME;
    // The two greatest magnitudes are DuckDB's infinities, and the least number is pandas' NaT.
    if (isTime && Math.abs(value.bits) != Long.MAX_VALUE) {
      if (value.bits != Long.MIN_VALUE) {
        putTime(value, row);
      }
      return;
    }
    text.spell(value);
    row.set(value.column, text.chars, 0, text.length);
    JsonColumn json = learning ? learnJson(value.column) : wantedJson[value.column];
    if (json != null) {
      json.read(text.chars, text.length, row);
    }
  }

  private static void putTime(Value value, Row row) {
    long millis = value.type.toMillis(value.bits);
    if (value.type.meaning() == Meaning.INSTANT) {
      row.setInstant(value.column, millis);
    } else {
      row.setLocalTime(value.column, millis);
    }
  }

  private @Nullable JsonColumn learnJson(int column) {
    if (text.length == 0 || text.chars[0] != '{') {
      return null;
    }
    if (jsonColumns.size() < MOST_JSON_COLUMNS) {
      jsonColumns.computeIfAbsent(column, unused -> new JsonColumn(names.get(column), this));
    }
    return jsonColumns.get(column);
  }
}
