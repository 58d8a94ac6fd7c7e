package io.tidemark.workloads.trace;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** JSON records that are the elements of an array, or follow each other over several lines. */
final class JsonStreamRows implements RowSource {
  /** The parser reads ahead by less than this. */
  private static final int READ_AHEAD = 1 << 16;

  private final JsonParser parser;
  private final @Nullable String wrapper;
  private final JsonFields fields;
  private final Row row;
  private int charsInRecord;

  /** {@code wrapper} names the field of the outer object that holds the array, if there is one. */
  JsonStreamRows(Reader text, @Nullable String wrapper, JsonFields fields, Row row)
      throws IOException {
    this.wrapper = wrapper;
    this.fields = fields;
    this.row = row;
    this.parser =
        JsonFields.JSON.createParser(
            new FilterReader(text) {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                if (charsInRecord > TraceLimits.RECORD_CHARS + READ_AHEAD) {
                  throw TraceLimits.recordTooLong(Math.max(1, row.line));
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
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        charsInRecord = 0;
        if (startsRecord(token)) {
          row.begin(parser.currentTokenLocation().getLineNr());
          fields.read(parser, fields.root, row);
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      int line = parser.currentLocation().getLineNr();
      throw new TraceException("line " + line + ": " + JsonFields.explain(e), e);
    }
  }

  private boolean startsRecord(JsonToken token) {
    if (token.isStructEnd() || token == JsonToken.FIELD_NAME) {
      return false;
    }
    JsonStreamContext context = parser.getParsingContext();
    JsonStreamContext around = token.isStructStart() ? context.getParent() : context;
    if (wrapper == null) {
      return !(around.inRoot() && token == JsonToken.START_ARRAY);
    }
    return around.inArray()
        && around.getNestingDepth() == 2
        && wrapper.equals(around.getParent().getCurrentName());
  }
}
