package io.tidemark.traces.log;

import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.Lines;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A log whose columns are named by a {@code #fields} line: Zeek's, and the W3C format of IIS and
 * CloudFront. A later such line may name others, and they are then found by name.
 */
public final class FieldsLog extends TextRows {
  // With commas between the names, as Exchange writes them, it is an ordinary CSV header.
  private static final Pattern FIELDS =
      Pattern.compile("#(?:[Ff]ields: *(?=[^,]*$)|fields(?!\\w|:))");
  private static final Pattern SEPARATOR =
      Pattern.compile("#separator (?:\\\\x(\\p{XDigit}{2})|(.))");
  private static final String UNSET = "#unset_field";
  private static final String EMPTY = "#empty_field";

  private final List<String> columns;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final char separator;
  private final List<String> nulls;

  /** The column of each field under the latest header, or -1. */
  private int[] order = {};

  public FieldsLog(RewindableText text, List<String> lines) throws TraceException {
    super(text);
    String header = lines.stream().filter(FieldsLog::isHeader).findFirst().orElseThrow();
    separator = separator(lines);
    columns = names(header, lines.indexOf(header) + 1);
    for (int column = 0; column < columns.size(); column++) {
      numbers.putIfAbsent(columns.get(column), column);
    }
    nulls =
        directives(lines)
            .filter(
                line -> line.startsWith(UNSET + separator) || line.startsWith(EMPTY + separator))
            .map(line -> line.substring(UNSET.length() + 1))
            .toList();
  }

  public static boolean matches(List<String> lines) {
    return directives(lines).anyMatch(line -> isHeader(line) && !isCsvHeader(line, lines));
  }

  private static boolean isCsvHeader(String line, List<String> lines) {
    return line.contains(",") && !lines.get(0).startsWith("#separator");
  }

  private static Stream<String> directives(List<String> lines) {
    return lines.stream().takeWhile(line -> line.isBlank() || line.startsWith("#"));
  }

  private static boolean isHeader(String line) {
    return FIELDS.matcher(line).lookingAt();
  }

  private static char separator(List<String> lines) {
    Matcher given =
        directives(lines).map(SEPARATOR::matcher).filter(Matcher::matches).findFirst().orElse(null);
    if (given != null) {
      return given.group(1) == null
          ? given.group(2).charAt(0)
          : (char) Integer.parseInt(given.group(1), 16);
    }
    return lines.stream().anyMatch(line -> !line.startsWith("#") && line.contains("\t"))
        ? '\t'
        : ' ';
  }

  private List<String> names(String header, long line) throws TraceException {
    String between = "[\\s" + Pattern.quote(String.valueOf(separator)) + "]+";
    String names = FIELDS.matcher(header).replaceFirst("");
    List<String> found =
        Stream.of(names.split(between, TraceLimits.COLUMNS + 2)).filter(n -> !n.isEmpty()).toList();
    if (found.size() > TraceLimits.COLUMNS) {
      throw Lines.tooManyColumns(line);
    }
    return found;
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) {
    Lines lines = new Lines(text);
    order = new int[0];
    return () -> next(lines, row);
  }

  private boolean next(Lines lines, Row row) throws IOException {
    while (lines.next()) {
      // An empty first field leaves the separator at the start, where it passes for a blank.
      int start = lines.start;
      while (start > lines.start - lines.margin && lines.chars[start - 1] == '\t') {
        start--;
      }
      String line = new String(lines.chars, start, lines.end - start);
      if (!line.startsWith("#")) {
        row.begin(lines.number);
        split(line, row);
        return true;
      }
      if (isHeader(line)) {
        order =
            names(line, lines.number).stream().mapToInt(n -> numbers.getOrDefault(n, -1)).toArray();
      }
    }
    return false;
  }

  private void split(String line, Row row) {
    int last = separator == ' ' ? line.stripTrailing().length() : line.length();
    int count = 0;
    for (int start = 0; start <= last; count++) {
      int end = endOfField(line, start, last);
      if (count < order.length && order[count] >= 0 && row.wants(order[count])) {
        boolean quoted =
            end - start > 1 && line.charAt(start) == '"' && line.charAt(end - 1) == '"';
        String value = quoted ? line.substring(start + 1, end - 1) : line.substring(start, end);
        row.set(order[count], nulls.contains(value) ? "" : value);
      }
      start = end + 1;
      while (separator == ' ' && start < last && line.charAt(start) == ' ') {
        start++;
      }
    }
    if (count != order.length) {
      row.reject("the row has " + count + " fields where the #fields line names " + order.length);
    }
  }

  private int endOfField(String line, int start, int last) {
    boolean quoted = separator == ' ' && line.startsWith("\"", start);
    int end = quoted ? line.indexOf("\" ", start + 1) : line.indexOf(separator, start);
    return end < 0 || end >= last ? last : end + (quoted ? 1 : 0);
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public String describe() {
    return "a log with a #fields header";
  }

  @Override
  public Optional<String> timeColumn() {
    return Stream.of("ts", "date").filter(columns::contains).findFirst();
  }

  @Override
  public boolean isTable() {
    return true;
  }
}
