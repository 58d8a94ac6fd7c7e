package io.tidemark.traces.log;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Chars;
import io.tidemark.traces.time.LineSpelling;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the lines that start no record, and notices those that look as if they should. */
final class JoinedLines {
  /** How far past the start of the records' times a clock still stands at their place. */
  private static final int DATE_CHARS = 20;

  private static final int LONGEST_TRACE = 1000;
  private static final String REMEDY = " cut the file there and read each piece on its own.";

  private long count;
  private long records;
  private long sinceRecord;
  private long withClocks;
  private int timeStart;
  private boolean alarming;
  private String firstSuspect = "";
  private @Nullable LineSpelling spelling;
  private @Nullable String change;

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

  void record(LogLines line, LineTime time) {
    records++;
    sinceRecord = 0;
    timeStart = time.start();
    if (spelling != null && spelling != time.spelling() && change == null) {
      change =
          "The time is spelled in another way on line %d (%s). If its zone changes too,%s"
              .formatted(line.number(), Text.quote(time.text()), REMEDY);
    }
    spelling = time.spelling();
  }

  void join(LogLines line, boolean indented) {
    count++;
    if (indented) {
      return;
    }
    int clock = clockIn(line.text, line.text.length());
    boolean endless = ++sinceRecord == LONGEST_TRACE;
    boolean near = clock >= 0 && clock <= timeStart + DATE_CHARS && records > 0;
    withClocks += clock >= 0 ? 1 : 0;
    if (!alarming && (near || endless || (clock >= 0 && withClocks == 1))) {
      firstSuspect = "line " + line.number() + " (" + Text.quote(line.text) + ")";
      alarming = near || endless;
    }
  }

  long count() {
    return count;
  }

  Optional<String> warning() {
    // Now and then a stack trace quotes a time.
    if (!alarming && withClocks <= Math.max(2, records / 100)) {
      return Optional.ofNullable(change);
    }
    return Optional.of(
        "Some lines were not counted as records, yet may have a time in another place or spelling,"
            + " such as "
            + firstSuspect
            + ". If the format changes,"
            + REMEDY);
  }
}
