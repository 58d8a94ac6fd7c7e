package io.tidemark.traces.text;

import io.tidemark.traces.source.Chunks;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/** Text with one row on each line, cut at the ends of lines. */
final class LineChunks implements Chunks {
  /** A few thousand rows, whose text and values fit a core's cache. */
  private static final int CHARS = 1 << 16;

  private record Part(TextRows format, String text, long linesBefore, int lines) implements Chunk {
    @Override
    public long mostRows() {
      return lines;
    }

    @Override
    public RowReader read(Row row) throws IOException {
      return format.openAt(new StringReader(text), linesBefore, row);
    }

    @Override
    public RowReader readPlain(Row row) throws IOException {
      return format.openPlain(text, linesBefore, lines, row);
    }
  }

  private final TextRows format;
  private final Reader source;
  private char[] chars = new char[CHARS];
  private int filled;
  private long linesBefore;

  LineChunks(TextRows format, Reader source) {
    this.format = format;
    this.source = source;
  }

  @Override
  public @Nullable Chunk next() {
    try {
      for (int count = 0; count >= 0 && filled < chars.length; filled += Math.max(0, count)) {
        count = source.read(chars, filled, chars.length - filled);
      }
    } catch (IOException e) {
      return null; // The source fails again when the rest is read, after the rows before the fault.
    }
    int end = filled;
    while (end > 0 && chars[end - 1] != '\n') {
      end--;
    }
    if (end == 0) {
      if (filled < chars.length || filled > TraceLimits.RECORD_CHARS) {
        return null;
      }
      chars = Arrays.copyOf(chars, 2 * filled);
      return next();
    }
    String text = new String(chars, 0, end);
    filled -= end;
    System.arraycopy(chars, end, chars, 0, filled);
    Part chunk = new Part(format, text, linesBefore, Lines.count(text));
    linesBefore += chunk.lines;
    return chunk;
  }

  @Override
  public RowReader rest(List<Chunk> last, Row row) throws IOException {
    StringBuilder unread = new StringBuilder();
    last.forEach(chunk -> unread.append(((Part) chunk).text));
    return format.openAt(
        new SequenceReader(new StringReader(unread.append(chars, 0, filled).toString()), source),
        last.isEmpty() ? linesBefore : ((Part) last.get(0)).linesBefore,
        row);
  }
}
