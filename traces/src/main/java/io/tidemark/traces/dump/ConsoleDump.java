package io.tidemark.traces.dump;

import com.fasterxml.jackson.databind.node.TextNode;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The output of Kafka's console consumer with {@code print.timestamp=true}. Its columns are {@code
 * timestamp}, {@code partition} and {@code offset} where printed, {@code key}, and {@code value},
 * with the value's own fields beneath it if it is JSON.
 */
public final class ConsoleDump extends TextRows {
  /** The notices of the tool and of its JVM can fill many lines before the first record. */
  private static final int FIRST_RECORD_WITHIN = 200;

  /** In the order in which they are printed. */
  private static final List<Label> LABELS =
      List.of(
          new Label("Partition:", "partition"),
          new Label("Offset:", "offset"),
          new Label("Delivery:", ""),
          new Label("Epoch:", ""));

  private static final Pattern BEFORE_LABEL =
      Pattern.compile("([^\\w{\"]{1,20}?)(?:Partition|Offset):\\d");
  private static final Pattern LIKELY =
      Pattern.compile("( [^\\w\\s{\\[\"]{1,3} |[-=]>|[\\t ]|([^\\w{\\[\"])\\2{0,3})");

  private final JsonFields fields;

  /** What stands between fields: a tab, or any text given as key.separator. */
  private final String separator;

  private ConsoleRecords records = new ConsoleRecords(Reader.nullReader());
  private final boolean logAppend;
  private long unclearKeyLine;

  public ConsoleDump(RewindableText text, List<String> lines, ReadOptions options)
      throws TraceException {
    super(text);
    fields = new JsonFields(options);
    separator = separatorOf(lines);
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
  protected void prepare(Row row) {
    fields.freeze(row);
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) {
    boolean readsKeys = columns().contains("key") && row.needs(columns().indexOf("key"));
    records = new ConsoleRecords(text);
    return fields.rows(() -> next(row, readsKeys), row);
  }

  private boolean next(Row row, boolean readsKeys) throws IOException {
    if (!records.next()) {
      return false;
    }
    row.begin(records.line);
    String text = records.text.toString();
    int endOfTime = ConsoleRecords.endOfTime(text);
    if (endOfTime < 0) {
      row.reject(Text.quote(text) + " does not start with a Kafka timestamp");
      return true;
    }
    int end = find(text, endOfTime);
    put("timestamp", text.substring(text.startsWith("NO_") ? 0 : text.indexOf(':') + 1, end), row);
    int start = end + separator.length();
    for (Label label : LABELS) {
      if (text.startsWith(label.printed(), start)) {
        start += label.printed().length();
        end = find(text, start);
        if (!label.column().isEmpty()) {
          put(label.column(), text.substring(start, end), row);
        }
        start = end + separator.length();
      }
    }
    if (start <= text.length()) {
      putUnlabelled(split(text, start), row, readsKeys);
    }
    return true;
  }

  /** Headers, a key and the value have no label. The value is last, and the key before it. */
  private void putUnlabelled(List<String> rest, Row row, boolean readsKeys) throws IOException {
    if (rest.size() > 1) {
      put("key", rest.get(rest.size() - 2), row);
    }
    put("value", rest.get(rest.size() - 1), row);
    if (readsKeys && rest.size() > 2 && !isTab() && unclearKeyLine == 0) {
      unclearKeyLine = row.line();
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

  /** A field that the tool names. Its column is empty if it is not kept. */
  private record Label(String printed, String column) {}

  /** Goes by what follows the timestamps of the first lines. */
  private static String separatorOf(List<String> lines) {
    List<String> rests =
        lines.stream()
            .filter(line -> ConsoleRecords.endOfTime(line) > 0)
            .map(line -> line.substring(ConsoleRecords.endOfTime(line)))
            .toList();
    return commonest(BEFORE_LABEL, rests).or(() -> commonest(LIKELY, rests)).orElse("\t");
  }

  /**
   * The one that most lines start with, so that neither a damaged line nor an empty key decides.
   */
  private static Optional<String> commonest(Pattern shape, List<String> rests) {
    return rests.stream()
        .map(shape::matcher)
        .filter(Matcher::lookingAt)
        .map(match -> match.group(1))
        .distinct()
        .max(
            Comparator.comparingLong(
                found -> rests.stream().filter(rest -> rest.startsWith(found)).count()));
  }

  private boolean isTab() {
    return separator.equals("\t");
  }

  /** Returns where the next separator starts, or the record's length. */
  private int find(String record, int from) {
    int at = record.indexOf(separator, from);
    return at < 0 ? record.length() : at;
  }

  /** Returns the last three fields from {@code start} on, at most. JSON is never cut apart. */
  private List<String> split(String record, int start) {
    List<String> fields = new ArrayList<>();
    boolean seeksJson = true;
    for (int from = start, end; from <= record.length(); from = end + separator.length()) {
      end = find(record, from);
      int first = skipSpaces(record, from, end);
      if (seeksJson && first < end && end < record.length() && opensJson(record.charAt(first))) {
        int closed = Brackets.end(record, first);
        // A second search for an end that is not there would make a long record quadratic.
        seeksJson = closed > 0;
        if (closed > 0) {
          boolean isLast = skipSpaces(record, closed, record.length()) == record.length();
          end = isLast ? record.length() : find(record, closed);
        } else if (!isTab() && record.charAt(first) == '{') {
          end = record.length();
        }
      }
      if (fields.size() == 3) {
        fields.remove(0);
      }
      fields.add(record.substring(from, end));
    }
    return fields;
  }

  private static boolean opensJson(char c) {
    return c == '{' || c == '[';
  }

  private static int skipSpaces(String record, int from, int end) {
    int at = from;
    while (at < end && record.charAt(at) == ' ') {
      at++;
    }
    return at;
  }

  private void put(String name, String text, Row row) throws IOException {
    fields.read(name, TextNode.valueOf(text.strip()), row);
  }
}
