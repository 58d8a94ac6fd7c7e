package io.tidemark.traces.log;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.time.LineSpelling;
import io.tidemark.traces.time.TimeFormat;
import java.util.Arrays;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Tells whether a time starts at an index of a line, and at which place that is. */
final class TimeFinder {
  private static final LineSpelling[] SPELLINGS = LineSpelling.values();
  private static final String PUNCTUATION = "[](){}<>\"'=:|,; ";

  private final @Nullable TimeFormat pattern;
  private final Matcher[] shapes =
      Arrays.stream(SPELLINGS).map(kind -> kind.shape().matcher("")).toArray(Matcher[]::new);

  TimeFinder(@Nullable TimeFormat pattern) {
    this.pattern = pattern;
  }

  @Nullable LineTime find(String line, int at, int part, int partStart) {
    int end = pattern == null ? -1 : pattern.end(line, at);
    if (end > at && (end == line.length() || !Chars.isDigit(line.charAt(end)))) {
      return new LineTime(place(line, at, part, partStart), LineSpelling.GIVEN, line, at, end);
    }
    char first = line.charAt(at);
    if (!Chars.isDigit(first) && (first < 'A' || first > 'Z')) {
      return null;
    }
    for (int i = 0; i < shapes.length; i++) {
      if (shapes[i].reset(line).region(at, line.length()).lookingAt()) {
        return new LineTime(
            place(line, at, part, partStart), SPELLINGS[i], line, at, shapes[i].end());
      }
    }
    return null;
  }

  private static StampPlace place(String line, int at, int part, int partStart) {
    String key = keyBefore(line, at);
    if (!key.isEmpty()) {
      return new StampPlace(0, "", key);
    }
    StringBuilder lead = new StringBuilder();
    for (int i = partStart; i < at; i++) {
      char c = line.charAt(i);
      // Padding, as in "[ INFO 2026-...", varies.
      boolean padding = c == ' ' && !Character.isLetterOrDigit(line.charAt(i - 1));
      if (!padding && PUNCTUATION.indexOf(c) >= 0) {
        lead.append(c);
      }
    }
    return new StampPlace(part, lead.toString(), "");
  }

  /** The name in {@code key=}, {@code key="} or {@code "key": "}. */
  private static String keyBefore(String line, int at) {
    int end = line.startsWith("\"", at - 1) ? at - 1 : at;
    if (line.startsWith("=", end - 1)) {
      end--;
    } else if (line.startsWith("\":", end - 2) || line.startsWith("\": ", end - 3)) {
      end = line.lastIndexOf('"', end - 2);
    } else {
      return "";
    }
    int start = end;
    while (start > 0 && LineParts.isInWord(line.charAt(start - 1))) {
      start--;
    }
    return line.substring(start, end);
  }
}
