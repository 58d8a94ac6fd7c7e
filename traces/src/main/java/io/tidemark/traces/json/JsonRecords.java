package io.tidemark.traces.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.Lines;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON: a record a line, records over several lines, an array, or an array inside one object. */
public final class JsonRecords extends TextRows {
  // A log line such as "[14/Mar/2026:..." starts with a bracket too.
  private static final Pattern START =
      Pattern.compile(
          "\\{\\s*([\"}/].*)?|\\[\\s*([\\[\\]{\"/].*|(null|-?[\\d.]+)\\s*([,\\]].*)?)?");

  private static final Pattern OPENING_BRACKETS = Pattern.compile("[\\s\\[]*");

  private final JsonFields fields;
  private boolean byLine;
  private @Nullable String wrapper;
  private @Nullable StarPath streamed;
  private @Nullable String passedOver;

  public JsonRecords(RewindableText text, List<String> lines, ReadOptions options)
      throws IOException {
    super(text);
    fields = new JsonFields(options);
    List<String> content = content(lines);
    if (content.size() == 1 && !content.get(0).startsWith("[")) {
      content = content(text.firstLinesPastALongOne());
    }
    if (isByLine(content)) {
      byLine = true;
    } else if (content.get(0).startsWith("[")) {
      streamed =
          startsAtTheOuterArray(content, options.timeColumn()) ? new StarPath(StarPath.STAR) : null;
    } else {
      findRecordsIn(new OuterObject(text, TimeSpelling.of(options)));
      // A first line that is longer than the sample shows no end, and is likely a whole record.
      boolean oneLine = content.get(0).endsWith("}") || content.size() == 1;
      byLine = wrapper == null && streamed == null && oneLine;
    }
  }

  public static boolean matches(List<String> lines) {
    List<String> content = content(lines);
    return (!content.isEmpty() && START.matcher(content.get(0)).matches()) || isByLine(content);
  }

  private static List<String> content(List<String> lines) {
    return lines.stream()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !Lines.isChatter(line))
        .toList();
  }

  /** Most lines are whole objects. The first need not be: tail -c cuts it. */
  private static boolean isByLine(List<String> content) {
    long whole = content.stream().filter(l -> l.startsWith("{") && l.endsWith("}")).count();
    return whole >= 2 && 2 * whole > content.size() && !content.get(0).startsWith("[");
  }

  /** A path may start at the array around the whole file, or within each of its elements. */
  private boolean startsAtTheOuterArray(List<String> content, @Nullable String column) {
    if (fields.records == null || !fields.records.passes(StarPath.STAR) || column == null) {
      return false;
    }
    Matcher opening = OPENING_BRACKETS.matcher(String.join("", content));
    long depth = opening.lookingAt() ? opening.group().chars().filter(c -> c == '[').count() : 0;
    return Stream.of(column.split("\\.", -1)).takeWhile(step -> step.matches("\\*|\\d+")).count()
        >= depth;
  }

  private void findRecordsIn(OuterObject outer) throws TraceException {
    StarPath named = fields.records;
    if (named != null
        && (named.passes(StarPath.STAR) || outer.keys.stream().anyMatch(named::passes))) {
      streamed = outer.tooLongForARecord ? named : null;
    } else if (outer.alone && outer.arrays.size() == 1) {
      wrapper = outer.arrays.get(0);
    } else if (outer.alone && outer.arrays.size() > 1) {
      throw TraceException.of(
          "several arrays could hold the records: %s; %s",
          ColumnNames.list(outer.arrays),
          ArrayHint.remedy(
              outer.timePaths.isEmpty()
                  ? List.of(outer.arrays.get(0) + ".*.TIME")
                  : List.copyOf(outer.timePaths)));
    } else if (outer.tooLongForARecord && !outer.timePaths.isEmpty()) {
      throw TraceException.of(
          "%s; %s",
          Lines.recordTooLong(1).getMessage(), ArrayHint.remedy(List.copyOf(outer.timePaths)));
    }
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) throws IOException {
    if (!byLine) {
      return fields.rows(
          new JsonStreamRows(text, wrapper, streamed, array -> passedOver = array, fields, row),
          row);
    }
    Lines lines = new Lines(text);
    lines.number = linesBefore;
    return fields.rows(() -> nextLine(lines, row), row);
  }

  private boolean nextLine(Lines lines, Row row) throws IOException {
    while (lines.next()) {
      row.begin(lines.number);
      if (lines.chars[lines.start] == '{') {
        parse(lines, row);
        return true;
      }
      // So a tombstone is printed: a record without any field.
      if (lines.head().strip().equalsIgnoreCase("null")) {
        return true;
      }
      if (!Lines.isChatter(lines.head())) {
        row.reject(Text.quote(lines.head()) + " is not a JSON object");
        return true;
      }
    }
    return false;
  }

  /** Each line is parsed apart, so that a broken one can be skipped. */
  private void parse(Lines line, Row row) throws IOException {
    try (JsonParser parser =
        JsonFields.JSON.createParser(line.chars, line.start, line.end - line.start)) {
      parser.nextToken();
      fields.read(parser, fields.root, row);
      if (parser.nextToken() != null) {
        row.reject("the line holds more than one JSON value; pipe the file through jq -c");
      }
    } catch (JsonParseException e) {
      row.reject(JsonFields.explain(e));
    } catch (StreamConstraintsException e) {
      throw new TraceException("line " + row.line() + ": " + JsonFields.explain(e), e);
    }
  }

  @Override
  protected void prepare(Row row) {
    fields.freeze(row);
  }

  @Override
  protected boolean canCut() {
    return byLine && fields.isRowByRow();
  }

  /** One parser for all the lines, which is several times as fast as one for each. */
  @Override
  protected RowReader openPlain(String text, long linesBefore, int lines, Row row)
      throws IOException {
    JsonParser parser = JsonFields.JSON.createParser(text.getBytes(UTF_8));
    row.begin(linesBefore);
    return () -> {
      long line = row.line() + 1 - linesBefore;
      if (parser.nextToken() == null && line > lines) {
        parser.close();
        return false;
      }
      if (!parser.isExpectedStartObjectToken() || parser.currentLocation().getLineNr() != line) {
        throw new TraceException("not just one object on each line");
      }
      row.begin(linesBefore + line);
      fields.read(parser, fields.root, row);
      return true;
    };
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
    if (wrapper != null) {
      return "the JSON array " + Text.quote(wrapper);
    }
    return (timeColumn().isPresent() ? "kcat -J output" : byLine ? "JSON Lines" : "JSON")
        + (fields.records == null
            ? ""
            : ", a record for each " + Text.quote(fields.records.text()));
  }

  @Override
  public Optional<String> warning() {
    return passedOver == null
        ? fields.warning()
        : Optional.of(
            String.format(
                "Only %s was read, and not the objects in %s. To read those, name their time as in"
                    + " --time-column %s.",
                describe(), Text.quote(passedOver), Text.quoteWhole(passedOver + ".*.TIME")));
  }

  @Override
  public Optional<String> timeColumn() {
    boolean kcat = columns().containsAll(List.of("topic", "partition", "offset", "ts"));
    return kcat ? Optional.of("ts") : Optional.empty();
  }
}
