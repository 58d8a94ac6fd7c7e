package io.tidemark.traces.text;

import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import java.io.IOException;
import java.io.Reader;

/** Text in one format, with all that its start has shown: enough to read it from the top. */
public abstract class TextRows implements Rows {
  private final RewindableText text;

  protected TextRows(RewindableText text) {
    this.text = text;
  }

  /** Starts reading. A second call numbers the columns as the first did. */
  protected abstract RowReader open(Reader text, Row row) throws IOException;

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
