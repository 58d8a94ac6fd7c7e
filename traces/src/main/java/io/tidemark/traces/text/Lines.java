package io.tidemark.traces.text;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Lines as slices of one buffer. Unlike {@code BufferedReader} it refuses an endless line. */
public final class Lines {
  /** What kcat, Kafka's console consumer and SQL shells print around the records. */
  private static final Pattern CHATTER =
      Pattern.compile(
          "Processed a total of \\d+ messages|% .*|(\\^C)+(Processed .*)?|#( .*)?|//.*|```\\w*"
              + "|\\(\\d+ rows?( affected)?\\)|\\d+ rows? (selected|in set).*|[-=+| ]{3,}");

  private final Reader text;
  private int filled;
  private int next;
  private boolean afterReturn;

  public char[] chars = new char[1 << 16];
  public int start;
  public int end;
  public long number;

  /** How many blanks stand before {@link #start}. */
  public int margin;

  public Lines(Reader text) {
    this.text = text;
  }

  public static TraceException recordTooLong(long line) {
    return TraceException.atLine(
        line, "the record is longer than the limit of %s characters", TraceLimits.RECORD_CHARS);
  }

  public static TraceException tooManyColumns(long line) {
    return TraceException.atLine(line, "more columns than the limit of %s", TraceLimits.COLUMNS);
  }

  /** Counts the ends of lines: LF, CR, or both together. */
  static int count(String text) {
    int lines = count(text, '\n');
    for (int at = -1; (at = text.indexOf('\r', at + 1)) >= 0; ) {
      lines += text.startsWith("\n", at + 1) ? 0 : 1;
    }
    return lines;
  }

  public static int count(String text, char wanted) {
    int count = 0;
    for (int at = -1; (at = text.indexOf(wanted, at + 1)) >= 0; ) {
      count++;
    }
    return count;
  }

  public static boolean isChatter(String line) {
    return CHATTER.matcher(line.strip()).matches();
  }

  /** Moves to the next line that is not blank, and past the blanks at its start. */
  public boolean next() throws IOException {
    while (nextLine()) {
      for (margin = 0; start < end && Chars.isBlank(chars[start]); margin++) {
        start++;
      }
      if (start < end) {
        return true;
      }
    }
    return false;
  }

  private boolean nextLine() throws IOException {
    start = next;
    end = start;
    while (end < filled || fill()) {
      char c = chars[end];
      boolean secondHalf = afterReturn && c == '\n';
      afterReturn = c == '\r';
      if (secondHalf) {
        start++;
      } else if (c == '\n' || c == '\r') {
        next = end + 1;
        number++;
        return true;
      }
      end++;
    }
    next = end;
    number++;
    return start < end;
  }

  private boolean fill() throws IOException {
    int length = end - start;
    if (length > TraceLimits.RECORD_CHARS) {
      throw Lines.recordTooLong(number + 1);
    }
    if (start > 0) {
      System.arraycopy(chars, start, chars, 0, length);
    } else if (length == chars.length) {
      chars = Arrays.copyOf(chars, Math.min(2 * length, TraceLimits.RECORD_CHARS + 1));
    }
    start = 0;
    end = length;
    int count = text.read(chars, length, chars.length - length);
    filled = length + Math.max(count, 0);
    return count > 0;
  }

  /** The start of the line, enough to recognise or to quote it. */
  public String head() {
    return new String(chars, start, Math.min(end - start, TraceLimits.CELL_CHARS));
  }
}
