package io.tidemark.traces.text;

import io.tidemark.traces.source.Chunks;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Optional;

/** Text in one format, with all that its start has shown: enough to read it from the top. */
public abstract class TextRows implements Rows {
  private final RewindableText text;

  protected TextRows(RewindableText text) {
    this.text = text;
  }

  /** Starts reading. A second call numbers the columns as the first did. */
  protected abstract RowReader open(Reader text, Row row) throws IOException;

  /** Settles which columns are read, and returns whether the text can be cut at its lines. */
  protected boolean prepareToCut(Row row) {
    return false;
  }

  /** After {@link #prepareToCut}, reads from the start of a line, on any thread. */
  protected RowReader openAt(Reader text, long linesBefore, Row row) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** The same for {@link Chunks.Chunk#readPlain}. */
  protected RowReader openPlain(String text, long linesBefore, int lines, Row row)
      throws IOException {
    return openAt(new StringReader(text), linesBefore, row);
  }

  @Override
  public final Optional<Chunks> cut(Row row) {
    return prepareToCut(row) ? Optional.of(new LineChunks(this, text.consume())) : Optional.empty();
  }

  @Override
  public final RowReader preview(Row row) throws IOException {
    return open(text.peek(), row);
  }

  @Override
  public final RowReader read(Row row) throws IOException {
    return open(text.consume(), row);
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
}
