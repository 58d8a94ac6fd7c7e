package io.tidemark.traces.log;

import io.tidemark.traces.log.LineTime.Place;
import io.tidemark.traces.source.Chars;
import io.tidemark.traces.time.LineSpelling;
import io.tidemark.traces.time.TimeFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a line into parts, no further than is asked for. Blanks and bars stand between them, or else
 * one separator. A time is one part, and so is what stands in quotes or square brackets.
 */
final class LineParts {
  static final char BLANKS = ' ';

  /** Parts of a line that can be named. */
  static final int MOST = 200;

  /** How far into a part its time may start. */
  private static final int LEAD_CHARS = 200;

  private static final LineSpelling[] SPELLINGS = LineSpelling.values();
  private static final String PUNCTUATION = "[](){}<>\"'=:|,; ";

  record Part(int start, int end, @Nullable LineTime time) {}

  private final char separator;
  private final List<Part> parts = new ArrayList<>();
  private String line = "";
  private int at;

  private final @Nullable TimeFormat pattern;
  private final Matcher[] shapes =
      Arrays.stream(SPELLINGS).map(kind -> kind.shape().matcher("")).toArray(Matcher[]::new);

  LineParts(@Nullable TimeFormat pattern, char separator) {
    this.pattern = pattern;
    this.separator = separator;
  }

  private static boolean isInWord(char c) {
    return Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-' || c == '/' || c == '@';
  }

  void reset(String next) {
    line = next;
    at = 0;
    parts.clear();
  }

  /** Counts from 1, and returns null past the last. */
  @Nullable Part get(int number) {
    while (parts.size() < Math.min(number, MOST) && skipBlanks()) {
      parts.add(cut());
    }
    return number <= parts.size() ? parts.get(number - 1) : null;
  }

  /** The times in the first parts. */
  List<LineTime> times(int most) {
    List<LineTime> times = new ArrayList<>();
    Part part;
    for (int number = 1; number <= most && (part = get(number)) != null; number++) {
      if (part.time != null) {
        times.add(part.time);
      }
    }
    return times;
  }

  @Nullable LineTime timeAt(Place place) {
    int last = place.part() == 0 ? MOST : place.part();
    Part part;
    for (int n = Math.max(1, place.part()); n <= last && (part = get(n)) != null; n++) {
      if (part.time != null && part.time.place().equals(place)) {
        return part.time;
      }
    }
    return null;
  }

  /** The text of the part with this number, or null. */
  @Nullable String text(int number) {
    Part part = get(number);
    return part == null ? null : unwrapped(part.start, part.end);
  }

  /** The value of the first part that starts with {@code key=}, or null. */
  @Nullable String value(String key) {
    Part part;
    for (int number = 1; (part = get(number)) != null; number++) {
      int equals = part.start + key.length();
      if (equals < part.end && line.charAt(equals) == '=' && line.startsWith(key, part.start)) {
        return unwrapped(equals + 1, part.end);
      }
    }
    return null;
  }

  private String unwrapped(int start, int end) {
    // A comma after a value is the line's punctuation, and the last value has none.
    int last = end - start > 1 && line.charAt(end - 1) == ',' ? end - 2 : end - 1;
    boolean wrapped =
        last > start
            && ((line.charAt(start) == '"' && line.charAt(last) == '"')
                || (line.charAt(start) == '[' && line.charAt(last) == ']'));
    return wrapped ? line.substring(start + 1, last) : line.substring(start, last + 1);
  }

  private boolean skipBlanks() {
    while (at < line.length() && (separator == BLANKS ? separates(at) : line.charAt(at) == ' ')) {
      at++;
    }
    return at < line.length();
  }

  private boolean separates(int index) {
    char c = line.charAt(index);
    return separator == BLANKS ? Chars.isBlank(c) || c == '|' : c == separator;
  }

  private Part cut() {
    int start = at;
    int brackets = 0;
    boolean quoted = false;
    boolean inMessage = false;
    LineTime time = null;
    while (at < line.length() && (quoted || brackets > 0 || !separates(at))) {
      boolean wordStarts = at == start || !isInWord(line.charAt(at - 1));
      if (time == null && wordStarts && !inMessage && at - start < LEAD_CHARS) {
        time = timeHere(start);
        if (time != null) {
          at = time.end();
          continue;
        }
      }
      char c = line.charAt(at++);
      if (quoted) {
        quoted = c != '"';
        inMessage |= c == ' ';
        at += c == '\\' && at < line.length() ? 1 : 0;
      } else if (c == '"' && wordStarts) {
        quoted = true;
      } else if (c == '[' || (c == ']' && brackets > 0)) {
        brackets += c == '[' ? 1 : -1;
      }
    }
    Part part = new Part(start, at, time);
    at += at < line.length() ? 1 : 0;
    return part;
  }

  /** The time that starts at the current index, or null. */
  private @Nullable LineTime timeHere(int partStart) {
    int end = pattern == null ? -1 : pattern.end(line, at);
    if (end > at && (end == line.length() || !Chars.isDigit(line.charAt(end)))) {
      return new LineTime(place(partStart), LineSpelling.GIVEN, line, at, end);
    }
    char first = line.charAt(at);
    if (!Chars.isDigit(first) && (first < 'A' || first > 'Z')) {
      return null;
    }
    for (int i = 0; i < shapes.length; i++) {
      if (shapes[i].reset(line).region(at, line.length()).lookingAt()) {
        return new LineTime(place(partStart), SPELLINGS[i], line, at, shapes[i].end());
      }
    }
    return null;
  }

  private Place place(int partStart) {
    String key = keyBefore();
    if (!key.isEmpty()) {
      return new Place(0, "", key);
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
    return new Place(parts.size() + 1, lead.toString(), "");
  }

  /** The name in {@code key=}, {@code key="} or {@code "key": "}. */
  private String keyBefore() {
    int end = line.startsWith("\"", at - 1) ? at - 1 : at;
    if (line.startsWith("=", end - 1)) {
      end--;
    } else if (line.startsWith("\":", end - 2) || line.startsWith("\": ", end - 3)) {
      end = line.lastIndexOf('"', end - 2);
    } else {
      return "";
    }
    int start = end;
    while (start > 0 && isInWord(line.charAt(start - 1))) {
      start--;
    }
    return line.substring(start, end);
  }
}
