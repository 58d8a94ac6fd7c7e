package io.tidemark.traces.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Every row of a table that is not blank or a tool's chatter, with no String made of a field. */
final class CsvRows extends AbstractBaseCsvCallbackHandler<Row> implements RowReader {
  // The parser lets an unclosed quote swallow the rest of the file. So a last line is added to the
  // text, and if that does not come back as a row of its own, it was swallowed.
  private static final char END_MARK = 0xFDD2;

  private static final Pattern RULER = Pattern.compile("[-=+:]{3,}");

  private final Row row;
  private final Iterator<Row> records;
  private final Field first = new Field();
  private final List<String> texts = new ArrayList<>();
  private final List<String> header;
  private final long linesBefore;
  private boolean keepTexts;
  private int chars;
  private boolean quotedAlone;
  private long startLine;

  /** One more than the last column that is not blank. */
  int usedWidth;

  /** Rows equal to {@code header} are skipped, since files joined with cat have one each. */
  CsvRows(Reader text, CsvDialect dialect, List<String> header, long linesBefore, Row row) {
    this.linesBefore = linesBefore;
    this.row = row;
    this.header = header;
    Reader marked = new SequenceReader(text, new StringReader("\n" + END_MARK));
    this.records = dialect.parser().build(this, marked).iterator();
  }

  @Override
  public boolean next() throws IOException {
    try {
      while (records.hasNext()) {
        records.next();
        if (first.length() == 1 && first.chars()[0] == END_MARK) {
          return false;
        }
        if (usedWidth == 0 ? quotedAlone : !isChatter()) {
          return true;
        }
      }
      throw neverClosed();
    } catch (CsvParseException | UncheckedIOException e) {
      throw explain(e);
    }
  }

  private TraceException neverClosed() {
    return new TraceException("line " + startLine + ": a quote opens and is never closed");
  }

  private boolean isChatter() {
    if (keepTexts) {
      List<String> used = texts.subList(0, usedWidth);
      if (used.equals(header) || RULER.matcher(String.join("", used)).matches()) {
        return true;
      }
    }
    if (first.length() == 0 || row.width() > 1) {
      return false;
    }
    // Spares the common case the regular expression: no chatter starts and ends like a time.
    char last = first.chars()[first.length() - 1];
    boolean plain = Chars.isDigit(first.chars()[0]) && (Chars.isDigit(last) || last == 'Z');
    return !plain && Lines.isChatter(first.toString());
  }

  @Override
  protected void handleBegin(long line) {
    startLine = linesBefore + line;
    row.begin(startLine);
    first.clear();
    usedWidth = 0;
    chars = 0;
    quotedAlone = false;
  }

  @Override
  protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
    chars += length + 1;
    if (chars > TraceLimits.RECORD_CHARS + 1) {
      throw new UncheckedIOException(Lines.recordTooLong(startLine));
    }
    if (column >= TraceLimits.COLUMNS) {
      throw new UncheckedIOException(Lines.tooManyColumns(startLine));
    }
    if (quoted && length > 0 && buffer[offset + length - 1] == END_MARK) {
      throw new UncheckedIOException(neverClosed());
    }
    if (column == 0) {
      first.set(buffer, offset, length);
      boolean dashes = first.length() > 2 && first.chars()[1] == '-' && first.chars()[2] == '-';
      keepTexts = dashes || (!header.isEmpty() && first.is(header.get(0)));
      texts.clear();
    }
    if (keepTexts) {
      texts.add(Field.of(new String(buffer, offset, length)).toString());
    }
    quotedAlone = quoted && column == 0;
    for (int i = offset; i < offset + length; i++) {
      if (!Chars.isBlank(buffer[i])) {
        usedWidth = column + 1;
        break;
      }
    }
    row.set(column, buffer, offset, length);
  }

  @Override
  protected Row buildRecord() {
    return row;
  }

  private IOException explain(RuntimeException failure) {
    IOException io = ExceptionUtils.throwableOfType(failure, IOException.class);
    if (io != null) {
      return io;
    }
    String problem =
        ExceptionUtils.getRootCauseMessage(failure).contains("buffer size")
            ? "a quote is never closed, or the record is longer than the limit of "
                + TraceLimits.RECORD_CHARS
                + " characters"
            : "a quote is out of place; a quote inside a quoted field must be doubled";
    return new TraceException("line " + startLine + ": " + problem, failure);
  }
}
