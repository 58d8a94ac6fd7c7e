package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.Lines;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** JSON records that are the elements of an array, or follow each other over several lines. */
final class JsonStreamRows implements RowReader {
  /** The parser takes in fewer characters than this for one record. */
  static final int RECORD_AND_READ_AHEAD = TraceLimits.RECORD_CHARS + (1 << 16);

  private final JsonParser parser;
  private final @Nullable String wrapper;
  private final @Nullable StarPath streamed;
  private final Consumer<String> passedOver;
  private final JsonFields fields;
  private final Row row;
  private int charsInRecord;
  private long wrapperLine;

  /**
   * @param wrapper the field of the outer object that holds the array, if there is one
   * @param streamed the place whose elements are taken one by one, if the options name it
   * @param passedOver hears of each other field of that object that holds an array of objects
   */
  JsonStreamRows(
      Reader text,
      @Nullable String wrapper,
      @Nullable StarPath streamed,
      Consumer<String> passedOver,
      JsonFields fields,
      Row row)
      throws IOException {
    this.wrapper = wrapper;
    this.streamed = streamed;
    this.passedOver = passedOver;
    this.fields = fields;
    this.row = row;
    this.parser =
        JsonFields.JSON.createParser(
            new FilterReader(text) {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                if (charsInRecord > RECORD_AND_READ_AHEAD) {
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
          arrayOfObjects(previous, parser).ifPresent(passedOver);
        }
        previous = token;
      }
      return false;
    } catch (JsonProcessingException e) {
      int line = parser.currentLocation().getLineNr();
      throw new TraceException("line " + line + ": " + JsonFields.explain(e), e);
    }
  }

  /** Names the outer object's field, if the parser has just entered its array's first object. */
  static Optional<String> arrayOfObjects(@Nullable JsonToken previous, JsonParser parser) {
    JsonStreamContext context = parser.getParsingContext();
    return previous == JsonToken.START_ARRAY
            && parser.hasToken(JsonToken.START_OBJECT)
            && context.getNestingDepth() == 3
        ? Optional.ofNullable(context.getParent().getParent().getCurrentName())
        : Optional.empty();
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
