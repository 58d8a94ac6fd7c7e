package io.tidemark.traces.text;

import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Text whose start can be read again and again while its format is found, even from a pipe. */
public final class RewindableText {
  public static final int FIRST_LINES = 1000;
  private static final int FIRST_CHARS = 1 << 17;
  private static final int MAX_KEPT = 4 * TraceLimits.RECORD_CHARS;

  final Reader source;
  final LongSupplier bytesRead;
  private final StringBuilder kept = new StringBuilder();
  private int position;
  private @Nullable IOException failure;

  /** {@code bytesRead} tells how far into its file the source is. */
  public RewindableText(Reader source, LongSupplier bytesRead) {
    this.source = source;
    this.bytesRead = bytesRead;
  }

  /** Returns the first lines. The last of them may be incomplete. */
  public List<String> firstLines() throws IOException {
    return linesWithin(FIRST_CHARS);
  }

  /** The same, far enough to see lines after one that is as long as a record may be. */
  public List<String> firstLinesPastALongOne() throws IOException {
    return linesWithin(TraceLimits.RECORD_CHARS + 2 * FIRST_CHARS);
  }

  private List<String> linesWithin(int most) throws IOException {
    Reader reader = peek();
    char[] chars = new char[FIRST_CHARS];
    int count = 0;
    while (position < most && count >= 0) {
      count = reader.read(chars, 0, Math.min(chars.length, most - position));
    }
    return kept.substring(0, position).lines().limit(FIRST_LINES).toList();
  }

  /** Reads from the start, and keeps what it reads. Ends the use of any earlier reader. */
  public Reader peek() {
    return fromStart(true);
  }

  /** Reads from the start for the last time. */
  public Reader consume() {
    return fromStart(false);
  }

  /** How many characters the latest {@link #peek} has read. */
  public int position() {
    return position;
  }

  private Reader fromStart(boolean keep) {
    position = 0;
    return new Reader() {
      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        if (position < kept.length()) {
          int count = Math.min(Math.min(length, FIRST_CHARS), kept.length() - position);
          kept.getChars(position, position + count, buffer, offset);
          position += count;
          return count;
        }
        if (keep && position > MAX_KEPT) {
          throw new TraceException("its first " + MAX_KEPT + " characters hold too few records");
        }
        // A failure is repeated, so that one met while trying a dialect is not lost with it.
        if (failure != null) {
          throw failure;
        }
        try {
          int count = source.read(buffer, offset, Math.min(length, FIRST_CHARS));
          if (keep && count > 0) {
            kept.append(buffer, offset, count);
            position += count;
          }
          return count;
        } catch (IOException e) {
          failure = e;
          throw e;
        }
      }

      @Override
      public void close() {
        // The rows close the source.
      }
    };
  }
}
