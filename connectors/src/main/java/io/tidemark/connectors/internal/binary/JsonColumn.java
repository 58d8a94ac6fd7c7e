package io.tidemark.connectors.internal.binary;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.tidemark.workloads.source.Field;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.internal.Chars;
import io.tidemark.workloads.source.internal.json.JsonFields;
import io.tidemark.workloads.trace.TraceLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields of the JSON objects in one text column, as a Kafka record's payload has them. */
final class JsonColumn {
  /** With no {@code *} here, a field in an array could give only one of its elements. */
  private static final Pattern IN_ARRAY = Pattern.compile("\\.\\d+(\\.|$)");

  private final String name;
  private final Columns columns;
  private final JsonFields fields = new JsonFields();
  private final JsonFields.@Nullable Path path;
  private final Row parsed = new Row();

  /** The file's column for each of the fields, or -1. */
  private final List<Integer> numbers = new ArrayList<>();

  private int[] copied = {};

  JsonColumn(String name, Columns columns) {
    this.name = name;
    this.columns = columns;
    path = fields.child(fields.root, name);
  }

  /** Forgets the fields that the row does not want, and returns whether any is left. */
  boolean select(Row row) {
    copied = Arrays.stream(copied).filter(field -> row.needs(numbers.get(field))).toArray();
    parsed.keepOnly(copied);
    fields.freeze(parsed);
    return copied.length > 0;
  }

  void read(char[] chars, int length, Row row) throws IOException {
    if (path == null) {
      return;
    }
    parsed.begin(row.line());
    if (length > TraceLimits.RECORD_CHARS) {
      parsed.reject(
          Chars.quote(name)
              + " is longer than the limit of "
              + TraceLimits.RECORD_CHARS
              + " bytes");
    } else {
      try {
        fields.readText(chars, 0, length, path, parsed);
      } catch (JsonProcessingException e) {
        parsed.reject("in " + Chars.quote(name) + " " + JsonFields.explain(e));
      }
    }
    String problem = parsed.problem();
    if (columns.isLearning()) {
      numberNewFields();
    } else if (problem != null) {
      row.reject(problem);
    }
    for (int number : copied) {
      Field field = parsed.field(number);
      if (field != null) {
        row.set(numbers.get(number), field.chars(), 0, field.length());
      }
    }
  }

  private void numberNewFields() {
    List<String> names = fields.columns();
    if (numbers.size() < names.size()) {
      for (String field : names.subList(numbers.size(), names.size())) {
        boolean leftOut =
            field.equals(name)
                || IN_ARRAY.matcher(field.substring(name.length())).find()
                || columns.names().size() >= TraceLimits.COLUMNS;
        numbers.add(leftOut ? -1 : columns.add(field));
      }
      copied = IntStream.range(0, names.size()).filter(field -> numbers.get(field) >= 0).toArray();
    }
  }
}
