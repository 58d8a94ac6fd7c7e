package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonStreamContext;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The place whose elements are the records: a column's name up to its last {@code *}, such as
 * {@code batches.*.events.*}. A star stands for each element of an array, or each value of an
 * object.
 */
public record StarPath(String text) {
  static final String STAR = "*";

  private static final Pattern TO_LAST_STAR = Pattern.compile("(?s)((?:.*\\.)?\\*)(?:\\..*)?");
  private static final Pattern INDEX = Pattern.compile("(?<=^|\\.)\\d+(?=\\.)");
  private static final Pattern LAST_INDEX = Pattern.compile("(?<=^|\\.)\\d+$");

  private static final Pattern LAST_KEY = Pattern.compile("[^.]+(?=\\.[^.]+$)");

  /** So few times in one array may be a start and an end, rather than events. */
  private static final int TUPLE = 3;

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

  /**
   * Returns a refusal that suggests a star, if several of the columns that hold times are elements
   * of one array.
   *
   * @param oneValue whether the file is a single JSON value, whose records may be keyed by their
   *     ids
   */
  public static Optional<TraceException> suggestFor(List<String> timeColumns, boolean oneValue) {
    Map<String, List<String>> byShape = new LinkedHashMap<>();
    for (String column : timeColumns) {
      String shape = LAST_INDEX.matcher(starred(column)).replaceFirst(STAR);
      byShape.computeIfAbsent(shape, same -> new ArrayList<>()).add(column);
    }
    if (oneValue && byShape.size() == timeColumns.size() && timeColumns.size() > TUPLE) {
      List<String> keyed =
          timeColumns.stream().map(c -> LAST_KEY.matcher(c).replaceFirst(STAR)).distinct().toList();
      if (2 * keyed.size() <= timeColumns.size()) {
        return Optional.of(
            new TraceException("the times lie in objects of one shape; " + remedy(keyed)));
      }
    }
    List<String> paths = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (String shape : byShape.keySet()) {
      List<String> columns = byShape.getOrDefault(shape, List.of());
      // A last index that is always the same is a place in a tuple.
      List<String> places = columns.stream().map(StarPath::starred).distinct().toList();
      boolean few = places.size() <= TUPLE;
      if (columns.size() == 1 || (few && shape.equals(STAR))) {
        others.addAll(columns);
      } else if (places.size() == 1 || (few && places.get(0).contains(STAR))) {
        paths.addAll(places);
      } else {
        paths.add(shape);
        others.addAll(few && !oneValue ? columns : List.of());
      }
    }
    String whole =
        others.isEmpty()
            ? ""
            : "; for one record from each JSON value, name " + ColumnNames.list(others);
    return paths.isEmpty()
        ? Optional.empty()
        : Optional.of(new TraceException("the times lie in arrays; " + remedy(paths) + whole));
  }

  /** The column's name with a star for each index but a last one. */
  static String starred(String column) {
    return INDEX.matcher(column).replaceAll(STAR);
  }

  static String remedy(List<String> paths) {
    return "to make each element a record, say "
        + paths.stream()
            .limit(5)
            .map(path -> "--time-column " + Text.quoteWhole(path))
            .collect(Collectors.joining(" or "));
  }
}
