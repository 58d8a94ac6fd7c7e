package io.tidemark.traces.dump;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tidemark.core.text.Text;
import io.tidemark.traces.json.JsonFields;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.Lines;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;

/**
 * The output of Kafka's console consumer with {@code print.timestamp=true}. Its columns are {@code
 * timestamp}, {@code partition} and {@code offset} where printed, {@code key}, and {@code value},
 * with the value's own fields beneath it if it is JSON.
 */
public final class ConsoleDump extends TextRows {
  /** The notices of the tool and of its JVM can fill many lines before the first record. */
  private static final int FIRST_RECORD_WITHIN = 200;

  private final JsonFields fields;
  private final Separator separator;
  private ConsoleRecords records = new ConsoleRecords(Reader.nullReader());
  private final boolean logAppend;
  private boolean opened;
  private long unclearKeyLine;

  public ConsoleDump(RewindableText text, List<String> lines, ReadOptions options)
      throws TraceException {
    super(text);
    fields = new JsonFields(options);
    separator = Separator.of(lines);
    logAppend = lines.stream().anyMatch(line -> line.startsWith("LogAppendTime:"));
  }

  public static boolean matches(List<String> lines) {
    return lines.stream()
            .limit(FIRST_RECORD_WITHIN)
            .anyMatch(line -> line.contains("Time:") && ConsoleRecords.endOfTime(line) > 0)
        || lines.stream()
            .allMatch(line -> ConsoleRecords.endOfTime(line) > 0 || Lines.isChatter(line));
  }

  @Override
  protected RowReader open(Reader text, Row row) {
    if (opened) {
      fields.freeze(row);
    }
    int key = columns().indexOf("key");
    boolean readsKeys = opened && key >= 0 && row.needs(key);
    opened = true;
    records = new ConsoleRecords(text);
    return fields.rows(() -> next(row, readsKeys), row);
  }

  private boolean next(Row row, boolean readsKeys) throws IOException {
    if (!records.next()) {
      return false;
    }
    row.begin(records.line());
    String text = records.text();
    int endOfTime = ConsoleRecords.endOfTime(text);
    if (endOfTime < 0) {
      row.reject(Text.quote(text) + " does not start with a Kafka timestamp");
      return true;
    }
    int end = separator.find(text, endOfTime);
    put("timestamp", text.substring(text.startsWith("NO_") ? 0 : text.indexOf(':') + 1, end), row);
    int start = end + separator.length();
    for (Separator.Label label : Separator.LABELS) {
      if (text.startsWith(label.printed(), start)) {
        start += label.printed().length();
        end = separator.find(text, start);
        if (!label.column().isEmpty()) {
          put(label.column(), text.substring(start, end), row);
        }
        start = end + separator.length();
      }
    }
    if (start <= text.length()) {
      putUnlabelled(separator.split(text, start), row, readsKeys);
    }
    return true;
  }

  /** Headers, a key and the value have no label. The value is last, and the key before it. */
  private void putUnlabelled(List<String> rest, Row row, boolean readsKeys) throws IOException {
    if (rest.size() > 1) {
      put("key", rest.get(rest.size() - 2), row);
    }
    put("value", rest.get(rest.size() - 1), row);
    if (readsKeys && rest.size() > 2 && !separator.isTab() && unclearKeyLine == 0) {
      unclearKeyLine = row.line();
    }
  }

  private void put(String name, String text, Row row) throws IOException {
    JsonFields.Path path = fields.child(fields.root, name);
    try {
      if (path != null) {
        char[] chars = text.strip().toCharArray();
        fields.readText(chars, 0, chars.length, path, row);
      }
    } catch (StreamConstraintsException e) {
      throw new TraceException("line " + row.line() + ": " + JsonFields.explain(e), e);
    }
  }

  @Override
  public List<String> columns() {
    return fields.columns();
  }

  @Override
  public List<String> path(int column) {
    return fields.path(column);
  }

  @Override
  public String describe() {
    return "Kafka console consumer output";
  }

  @Override
  public Optional<String> warning() {
    return unclearKeyLine == 0
        ? records.warning().or(fields::warning)
        : Optional.of(
            "On line "
                + unclearKeyLine
                + " the separator also occurs in a header, the key or the value, so the key may be"
                + " misread. Dump the topic again without key.separator.");
  }

  @Override
  public boolean isLogAppendTime() {
    return logAppend;
  }

  @Override
  public Optional<String> timeColumn() {
    return Optional.of("timestamp");
  }
}
