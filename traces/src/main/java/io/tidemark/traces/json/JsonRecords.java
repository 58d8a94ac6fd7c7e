package io.tidemark.traces.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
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
import java.io.FilterReader;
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

  /** The field of the outer object that holds the array, if there is one. */
  private @Nullable String wrapper;

  /** The place whose elements are taken one by one, if the options name it. */
  private @Nullable StarPath streamed;

  /** Another field of the outer object that holds an array of objects. */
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
          StarPath.remedy(
              outer.timePaths.isEmpty()
                  ? List.of(outer.arrays.get(0) + ".*.TIME")
                  : List.copyOf(outer.timePaths)));
    } else if (outer.tooLongForARecord && !outer.timePaths.isEmpty()) {
      throw TraceException.of(
          "%s; %s",
          Lines.recordTooLong(1).getMessage(), StarPath.remedy(List.copyOf(outer.timePaths)));
    }
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) throws IOException {
    if (!byLine) {
      return fields.rows(new StreamRows(text, row), row);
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

  /** JSON records that are the elements of an array, or follow each other over several lines. */
  private final class StreamRows implements RowReader {

    private final JsonParser parser;
    private final Row row;
    private int charsInRecord;
    private long wrapperLine;

    StreamRows(Reader text, Row row) throws IOException {
      this.row = row;
      this.parser =
          JsonFields.JSON.createParser(
              new FilterReader(text) {
                @Override
                public int read(char[] buffer, int offset, int length) throws IOException {
                  if (charsInRecord > OuterObject.RECORD_AND_READ_AHEAD) {
                    throw Lines.recordTooLong(Math.max(1, row.line()));
                  }
                  int count = in.read(buffer, offset, length);
                  charsInRecord += count;
                  return count;
                }
              });
    }

    @Override
    public boolean next() throws IOException {
      try {
        JsonToken previous = null;
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          charsInRecord = 0;
          if (startsRecord(token)) {
            row.begin(parser.currentTokenLocation().getLineNr());
            if (streamed == null) {
              fields.read(parser, fields.root, row);
            } else {
              fields.readElement(parser, fields.pathTo(streamed), row.line());
            }
            return true;
          }
          if (wrapper != null) {
            refuseSecondValue(token, wrapper);
            OuterObject.arrayOfObjects(previous, parser).ifPresent(array -> passedOver = array);
          }
          previous = token;
        }
        return false;
      } catch (JsonProcessingException e) {
        int line = parser.currentLocation().getLineNr();
        throw new TraceException("line " + line + ": " + JsonFields.explain(e), e);
      }
    }

    /** What was taken for the whole file, being too long to see past, was only its first record. */
    private void refuseSecondValue(JsonToken token, String array) throws TraceException {
      if (token.isStructEnd() || !around(token).inRoot()) {
        return;
      }
      if (wrapperLine > 0) {
        throw TraceException.of(
            "%s; if the records are the elements of %s, name their time as in --time-column %s",
            Lines.recordTooLong(wrapperLine).getMessage(),
            Text.quote(array),
            Text.quoteWhole(array + ".*.TIME"));
      }
      wrapperLine = parser.currentTokenLocation().getLineNr();
    }

    private JsonStreamContext around(JsonToken token) {
      JsonStreamContext context = parser.getParsingContext();
      return token.isStructStart() ? context.getParent() : context;
    }

    private boolean startsRecord(JsonToken token) {
      if (token.isStructEnd() || token == JsonToken.FIELD_NAME) {
        return false;
      }
      JsonStreamContext around = around(token);
      if (streamed != null) {
        return streamed.holdsRecords(around);
      }
      if (wrapper == null) {
        return !(around.inRoot() && token == JsonToken.START_ARRAY);
      }
      return around.inArray()
          && around.getNestingDepth() == 2
          && wrapper.equals(around.getParent().getCurrentName());
    }
  }
}
