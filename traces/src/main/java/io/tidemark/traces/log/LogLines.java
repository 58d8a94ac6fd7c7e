package io.tidemark.traces.log;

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
        return true;
      }
    }
    return false;
  }

  long number() {
    return lines.number;
  }

  /** Whether the line is set in too far to start a record, though a level may be padded. */
  boolean isIndented(int margin, StampPlace place) {
    return indent - margin > (place.startsLine() ? 1 : 3);
  }
}
