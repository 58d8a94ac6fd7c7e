package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.Lines;
import java.io.IOException;
import java.io.Reader;

/** JSON Lines. Each line is parsed apart, so that a broken one can be skipped. */
final class JsonLineRows implements RowReader {
  private final Lines lines;
  private final JsonFields fields;
  private final Row row;

  JsonLineRows(Reader text, long linesBefore, JsonFields fields, Row row) {
    this.lines = new Lines(text);
    lines.number = linesBefore;
    this.fields = fields;
    this.row = row;
  }

  @Override
  public boolean next() throws IOException {
    while (lines.next()) {
      row.begin(lines.number);
      if (lines.chars[lines.start] == '{') {
        parse();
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

  private void parse() throws IOException {
    try (JsonParser parser =
        JsonFields.JSON.createParser(lines.chars, lines.start, lines.end - lines.start)) {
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
}
