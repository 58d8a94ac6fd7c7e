package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonStreamContext;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The place whose elements are the records: a column's name up to its last {@code *}, such as
 * {@code batches.*.events.*}. A star stands for each element of an array, or each value of an
 * object.
 */
record StarPath(String text) {
  static final String STAR = "*";

  private static final Pattern TO_LAST_STAR = Pattern.compile("(?s)((?:.*\\.)?\\*)(?:\\..*)?");

  /** Returns null if no column has a star. */
  static @Nullable StarPath of(ReadOptions options) throws TraceException {
    List<String> paths =
        ColumnNames.namedIn(options)
            .map(TO_LAST_STAR::matcher)
            .filter(Matcher::matches)
            .map(column -> column.group(1))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    if (paths.isEmpty()) {
      return null;
    }
    StarPath deepest = new StarPath(paths.get(0));
    for (String other : paths) {
      if (!deepest.passes(other)) {
        throw TraceException.of(
            "the records cannot be the elements of both %s and %s; name columns in one of them, or around it",
            Text.quote(deepest.text), Text.quote(other));
      }
    }
    return deepest;
  }

  /** Whether the way to the records leads through the place of this name, or ends there. */
  boolean passes(String name) {
    return text.regionMatches(true, 0, name, 0, name.length())
        && (text.length() == name.length() || text.charAt(name.length()) == '.');
  }

  boolean endsAt(String name) {
    return text.equalsIgnoreCase(name);
  }

  /** Whether the next value in this context of a parser is one of the records. */
  boolean holdsRecords(JsonStreamContext context) {
    return matched(context) == text.length() + 1;
  }

  /** How much of the text, with a dot after it, the context accounts for; -1 if they part. */
  private int matched(JsonStreamContext context) {
    if (context.inRoot()) {
      return 0;
    }
    int at = matched(context.getParent());
    if (at < 0 || text.startsWith(STAR, at)) {
      return at < 0 ? -1 : at + 2;
    }
    String step = (context.inArray() ? context.getCurrentIndex() : context.getCurrentName()) + ".";
    return text.regionMatches(true, at, step, 0, step.length()) ? at + step.length() : -1;
  }
}
