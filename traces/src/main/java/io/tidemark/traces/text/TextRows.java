package io.tidemark.traces.text;

import io.tidemark.traces.source.Chunks;
import io.tidemark.traces.source.Chunks.Chunk;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Text in one format, with all that its start has shown: enough to read it from the top. */
public abstract class TextRows implements Rows {
  private final RewindableText text;

  protected TextRows(RewindableText text) {
    this.text = text;
  }

  /**
   * Starts reading. A second call numbers the columns as the first did. Only a text that {@link
   * #canCut} starts anywhere but at its top, and then on any thread.
   */
  protected abstract RowReader open(Reader text, long linesBefore, Row row) throws IOException;

  /** Hears before each pass which columns it wants. */
  protected void prepare(Row row) {}

  /** Returns whether the text has one row on each line. */
  protected boolean canCut() {
    return false;
  }

  /** The same for {@link Chunks.Chunk#readPlain}. */
  protected RowReader openPlain(String text, long linesBefore, int lines, Row row)
      throws IOException {
    return open(new StringReader(text), linesBefore, row);
  }

  @Override
  public final Optional<Chunks> cut(Row row) {
    if (!canCut()) {
      return Optional.empty();
    }
    prepare(row);
    return Optional.of(new LineChunks(text.consume()));
  }

  @Override
  public final RowReader preview(Row row) throws IOException {
    prepare(row);
    return open(text.peek(), 0, row);
  }

  @Override
  public final RowReader read(Row row) throws IOException {
    prepare(row);
    return open(text.consume(), 0, row);
  }

  @Override
  public final int previewedChars() {
    return text.position();
  }

  @Override
  public final long bytesRead() {
    return text.bytesRead.getAsLong();
  }

  @Override
  public final void close() throws IOException {
    text.source.close();
  }

  /** Some whole lines. */
  private record Part(TextRows format, String text, long linesBefore, int lines) implements Chunk {
    @Override
    public long mostRows() {
      return lines;
    }

    @Override
    public RowReader read(Row row) throws IOException {
      return format.open(new StringReader(text), linesBefore, row);
    }

    @Override
    public RowReader readPlain(Row row) throws IOException {
      return format.openPlain(text, linesBefore, lines, row);
    }
  }

  /** Cuts the text at the ends of lines. */
  private final class LineChunks implements Chunks {
    /** A few thousand rows, whose text and values fit a core's cache. */
    private char[] chars = new char[1 << 16];

    private final Reader source;
    private int filled;
    private long linesBefore;

    LineChunks(Reader source) {
      this.source = source;
    }

    @Override
    public @Nullable Chunk next() {
      try {
        for (int count = 0; count >= 0 && filled < chars.length; filled += Math.max(0, count)) {
          count = source.read(chars, filled, chars.length - filled);
        }
      } catch (IOException e) {
        // The source fails again when the rest is read, after the rows before the fault.
        return null;
      }
      int end = ArrayUtils.lastIndexOf(chars, '\n', filled - 1) + 1;
      if (end == 0) {
        if (filled < chars.length || filled > TraceLimits.RECORD_CHARS) {
          return null;
        }
        chars = Arrays.copyOf(chars, 2 * filled);
        return next();
      }
      String whole = new String(chars, 0, end);
      filled -= end;
      System.arraycopy(chars, end, chars, 0, filled);
      Part chunk = new Part(TextRows.this, whole, linesBefore, Lines.count(whole));
      linesBefore += chunk.lines;
      return chunk;
    }

    @Override
    public RowReader rest(List<Chunk> last, Row row) throws IOException {
      StringBuilder unread = new StringBuilder();
      last.forEach(chunk -> unread.append(((Part) chunk).text));
      return open(
          new SequenceReader(new StringReader(unread.append(chars, 0, filled).toString()), source),
          last.isEmpty() ? linesBefore : ((Part) last.get(0)).linesBefore,
          row);
    }
  }
}
