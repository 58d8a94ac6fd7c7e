package io.tidemark.traces.dump;

import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts the console consumer's output into records. One runs from its timestamp to the next, since a
 * value is printed with its line breaks. What the tool prints besides is left out.
 */
final class ConsoleRecords {
  private static final Pattern START =
      Pattern.compile("(?:(?:CreateTime|LogAppendTime):(-?\\w*)|NO_TIMESTAMP)");

  /** Such a line is a record that has lost its start, and must not vanish into another. */
  private static final Pattern DAMAGED =
      Pattern.compile("(?:CreateTime|LogAppendTime):\\d|\\b(?:Partition|Offset):\\d");

  /** Standard error, in a dump that was made with 2>&1 or copied from a terminal. */
  private static final Pattern NOTICE =
      Pattern.compile(
          "\\[\\d{4}-\\d\\d-\\d\\d [\\d:,.]+] (?:TRACE|DEBUG|INFO|WARN|ERROR) "
              + "|(?i:warning): |SLF4J|log4j:|Option --|The consumer rebalance protocol"
              + "|(?:Caused by: )?org\\.apache\\.kafka\\.|at (?:org\\.apache\\.)?kafka\\."
              + "|(?:\\^C)*Processed a total of|command terminated with exit code");

  private final Lines lines;
  final StringBuilder text = new StringBuilder();
  private boolean lineIsUnread;
  private boolean begun;
  long line;
  private long firstGuessedLine;

  ConsoleRecords(Reader dump) {
    lines = new Lines(dump);
  }

  /** Returns -1 if the text does not start with a timestamp. */
  static int endOfTime(String text) {
    Matcher start = START.matcher(text);
    return start.lookingAt() ? start.end() : -1;
  }

  /** Moves to the next record, or to a line that belongs to none. */
  boolean next() throws IOException {
    while (lineIsUnread || lines.next()) {
      lineIsUnread = false;
      String head = lines.head();
      boolean starts = endOfTime(head) > 0;
      if (starts || (begun ? !isAside(head) : DAMAGED.matcher(head).find())) {
        line = lines.number;
        text.setLength(0);
        text.append(lines.chars, lines.start, lines.end - lines.start);
        if (starts) {
          begun = true;
          takeFurtherLines();
        }
        return true;
      }
    }
    return false;
  }

  private void takeFurtherLines() throws IOException {
    Brackets brackets = new Brackets();
    for (int seen = 0; lines.next(); ) {
      String head = lines.head();
      lineIsUnread = endOfTime(head) > 0;
      if (lineIsUnread) {
        return;
      }
      while (seen < text.length()) {
        brackets.see(text.charAt(seen++));
      }
      if (brackets.areOpen() ? NOTICE.matcher(head).lookingAt() : isAside(head)) {
        continue;
      }
      if (!brackets.areOpen()) {
        lineIsUnread = brackets.endedAnObject() || DAMAGED.matcher(head).find();
        if (lineIsUnread) {
          return;
        }
        firstGuessedLine = firstGuessedLine == 0 ? lines.number : firstGuessedLine;
      }
      if (text.length() + lines.end - lines.start >= TraceLimits.RECORD_CHARS) {
        throw Lines.recordTooLong(line);
      }
      text.append('\n').append(lines.chars, lines.start, lines.end - lines.start);
    }
  }

  private static boolean isAside(String head) {
    return NOTICE.matcher(head).lookingAt() || Lines.isChatter(head);
  }

  /** Only JSON shows where it ends, so a line after other text may be a record of its own. */
  Optional<String> warning() {
    return firstGuessedLine == 0
        ? Optional.empty()
        : Optional.of(
            "Lines without a Kafka timestamp, first line "
                + firstGuessedLine
                + ", were taken for the rest of the value before them. If they are records, dump"
                + " them again with print.timestamp=true.");
  }
}
