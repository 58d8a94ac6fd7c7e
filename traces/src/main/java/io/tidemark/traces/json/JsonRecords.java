package io.tidemark.traces.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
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
  private boolean opened;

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
      throw new TraceException(
          "several arrays could hold the records: "
              + ColumnNames.list(outer.arrays)
              + "; "
              + ArrayHint.remedy(
                  outer.timePaths.isEmpty()
                      ? List.of(outer.arrays.get(0) + ".*.TIME")
                      : List.copyOf(outer.timePaths)));
    } else if (outer.tooLongForARecord && !outer.timePaths.isEmpty()) {
      throw new TraceException(
          Lines.recordTooLong(1).getMessage()
              + "; "
              + ArrayHint.remedy(List.copyOf(outer.timePaths)));
    }
  }

  @Override
  protected RowReader open(Reader text, Row row) throws IOException {
    if (opened) {
      fields.freeze(row);
    }
    opened = true;
    return fields.rows(
        byLine
            ? new JsonLineRows(text, 0, fields, row)
            : new JsonStreamRows(text, wrapper, streamed, array -> passedOver = array, fields, row),
        row);
  }

  @Override
  protected boolean prepareToCut(Row row) {
    fields.freeze(row);
    return byLine && fields.isRowByRow();
  }

  @Override
  protected RowReader openAt(Reader text, long linesBefore, Row row) {
    return new JsonLineRows(text, linesBefore, fields, row);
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
            "Only "
                + describe()
                + " was read, and not the objects in "
                + Text.quote(passedOver)
                + ". To read those, name their time as in --time-column "
                + Text.quoteWhole(passedOver + ".*.TIME")
                + ".");
  }

  @Override
  public Optional<String> timeColumn() {
    boolean kcat = columns().containsAll(List.of("topic", "partition", "offset", "ts"));
    return kcat ? Optional.of("ts") : Optional.empty();
  }
}
