package io.tidemark.traces.log;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/** The lines of a log that are not blank, without their colours and their indentation. */
final class LogLines {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;?]{0,40}[A-Za-z]");

  private final Lines lines;
  String text = "";
  int indent;
  long number;

  LogLines(Reader reader) {
    lines = new Lines(reader);
  }

  boolean next() throws IOException {
    while (lines.next()) {
      // The escape that starts a colour counts as a blank, and so may have been passed over.
      boolean coloured = lines.margin > 0 && lines.chars[lines.start - 1] == '\33';
      int start = lines.start - (coloured ? 1 : 0);
      indent = 0;
      for (int i = lines.start - lines.margin; i < start; i++) {
        indent += lines.chars[i] == '\t' ? 8 : lines.chars[i] == ' ' ? 1 : 0;
      }
      text = new String(lines.chars, start, lines.end - start);
      // Since JDK 20 a no-break space stands before AM and PM.
      text = text.replace('\u202f', ' ').replace('\u00a0', ' ');
      if (text.indexOf('\33') >= 0) {
        String plain = COLOUR.matcher(text).replaceAll("");
        text = plain.stripLeading();
        indent += plain.startsWith("\t") ? 8 : plain.length() - text.length();
      }
      if (!text.isEmpty()) {
        number = lines.number;
        return true;
      }
    }
    return false;
  }

  /** Whether the line is set in too far to start a record, though a level may be padded. */
  boolean isIndented(int margin, LineTime.Place place) {
    return indent - margin > (place.startsLine() ? 1 : 3);
  }

  /** The index of the first thing like 12:00:05 before {@code end}, or -1. */
  static int clockIn(String line, int end) {
    for (int i = line.indexOf(':', 1); i > 0 && i < end; i = line.indexOf(':', i + 1)) {
      if (line.startsWith(":", i + 3)
          && i + 4 < line.length()
          && Chars.isDigit(line.charAt(i - 1))
          && Chars.isDigit(line.charAt(i + 1))
          && Chars.isDigit(line.charAt(i + 4))) {
        return Math.max(0, i - 2);
      }
    }
    return -1;
  }
}
