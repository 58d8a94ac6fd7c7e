package io.tidemark.traces.json;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.TraceException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Suggests a {@code *} for times that lie in arrays. */
public final class ArrayHint {
  private static final Pattern INDEX = Pattern.compile("(?<=^|\\.)\\d+(?=\\.)");
  private static final Pattern LAST_INDEX = Pattern.compile("(?<=^|\\.)\\d+$");

  private static final Pattern LAST_KEY = Pattern.compile("[^.]+(?=\\.[^.]+$)");

  /** So few times in one array may be a start and an end, rather than events. */
  private static final int TUPLE = 3;

  private ArrayHint() {}

  /**
   * Returns the refusal, if several of the columns that hold times are elements of one array.
   *
   * @param oneValue whether the file is a single JSON value, whose records may be keyed by their
   *     ids
   */
  public static Optional<TraceException> among(List<String> timeColumns, boolean oneValue) {
    Map<String, List<String>> byShape = new LinkedHashMap<>();
    for (String column : timeColumns) {
      String shape = LAST_INDEX.matcher(starred(column)).replaceFirst(StarPath.STAR);
      byShape.computeIfAbsent(shape, same -> new ArrayList<>()).add(column);
    }
    if (oneValue && byShape.size() == timeColumns.size() && timeColumns.size() > TUPLE) {
      List<String> keyed =
          timeColumns.stream()
              .map(c -> LAST_KEY.matcher(c).replaceFirst(StarPath.STAR))
              .distinct()
              .toList();
      if (2 * keyed.size() <= timeColumns.size()) {
        return Optional.of(
            new TraceException("the times lie in objects of one shape; " + remedy(keyed)));
      }
    }
    List<String> paths = new ArrayList<>();
    List<String> others = new ArrayList<>();
    byShape.forEach(
        (shape, columns) -> {
          // A last index that is always the same is a place in a tuple.
          List<String> places = columns.stream().map(ArrayHint::starred).distinct().toList();
          boolean few = places.size() <= TUPLE;
          if (columns.size() == 1 || (few && shape.equals(StarPath.STAR))) {
            others.addAll(columns);
          } else if (places.size() == 1 || (few && places.get(0).contains(StarPath.STAR))) {
            paths.addAll(places);
          } else {
            paths.add(shape);
            others.addAll(few && !oneValue ? columns : List.of());
          }
        });
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        TraceException.of(
            "the times lie in arrays; %s%s",
            remedy(paths),
            others.isEmpty()
                ? ""
                : "; for one record from each JSON value, name " + ColumnNames.list(others)));
  }

  /** The column's name with a star for each index but a last one. */
  static String starred(String column) {
    return INDEX.matcher(column).replaceAll(StarPath.STAR);
  }

  static String remedy(List<String> paths) {
    return "to make each element a record, say "
        + paths.stream()
            .limit(5)
            .map(path -> "--time-column " + Text.quoteWhole(path))
            .collect(Collectors.joining(" or "));
  }
}
