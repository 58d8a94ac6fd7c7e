package io.tidemark.traces.dump;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the console consumer puts between fields: a tab, or any text given as key.separator. */
final class Separator {
  /** A field that the tool names. Its column is empty if it is not kept. */
  record Label(String printed, String column) {}

  /** In the order in which they are printed. */
  static final List<Label> LABELS =
      List.of(
          new Label("Partition:", "partition"),
          new Label("Offset:", "offset"),
          new Label("Delivery:", ""),
          new Label("Epoch:", ""));

  private static final Pattern BEFORE_LABEL =
      Pattern.compile("([^\\w{\"]{1,20}?)(?:Partition|Offset):\\d");
  private static final Pattern LIKELY =
      Pattern.compile("( [^\\w\\s{\\[\"]{1,3} |[-=]>|[\\t ]|([^\\w{\\[\"])\\2{0,3})");

  private final String text;

  private Separator(String text) {
    this.text = text;
  }

  /** Goes by what follows the timestamps of the first lines. */
  static Separator of(List<String> lines) {
    List<String> rests =
        lines.stream()
            .filter(line -> ConsoleRecords.endOfTime(line) > 0)
            .map(line -> line.substring(ConsoleRecords.endOfTime(line)))
            .toList();
    return new Separator(
        commonest(BEFORE_LABEL, rests).or(() -> commonest(LIKELY, rests)).orElse("\t"));
  }

  /**
   * The one that most lines start with, so that neither a damaged line nor an empty key decides.
   */
  private static Optional<String> commonest(Pattern shape, List<String> rests) {
    return rests.stream()
        .map(shape::matcher)
        .filter(Matcher::lookingAt)
        .map(match -> match.group(1))
        .distinct()
        .max(
            Comparator.comparingLong(
                found -> rests.stream().filter(rest -> rest.startsWith(found)).count()));
  }

  int length() {
    return text.length();
  }

  boolean isTab() {
    return text.equals("\t");
  }

  /** Returns where the next one starts, or the record's length. */
  int find(String record, int from) {
    int at = record.indexOf(text, from);
    return at < 0 ? record.length() : at;
  }

  /** Returns the last three fields from {@code start} on, at most. JSON is never cut apart. */
  List<String> split(String record, int start) {
    List<String> fields = new ArrayList<>();
    boolean seeksJson = true;
    for (int from = start, end; from <= record.length(); from = end + text.length()) {
      end = find(record, from);
      int first = skipSpaces(record, from, end);
      if (seeksJson && first < end && end < record.length() && opensJson(record.charAt(first))) {
        int closed = Brackets.end(record, first);
        // A second search for an end that is not there would make a long record quadratic.
        seeksJson = closed > 0;
        if (closed > 0) {
          boolean isLast = skipSpaces(record, closed, record.length()) == record.length();
          end = isLast ? record.length() : find(record, closed);
        } else if (!isTab() && record.charAt(first) == '{') {
          end = record.length();
        }
      }
      if (fields.size() == 3) {
        fields.remove(0);
      }
      fields.add(record.substring(from, end));
    }
    return fields;
  }

  private static boolean opensJson(char c) {
    return c == '{' || c == '[';
  }

  private static int skipSpaces(String record, int from, int end) {
    int at = from;
    while (at < end && record.charAt(at) == ' ') {
      at++;
    }
    return at;
  }
}
