package io.tidemark.traces.column;

import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.time.TimeRuns;
import io.tidemark.traces.time.TimeSpelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Times that are spread over several columns. */
final class JoinedColumns {
  private static final int LOOKED_AT = 40;

  private JoinedColumns() {}

  /** A time that lacks a part stays unreadable, so that a date does not pass for midnight. */
  static String join(List<String> parts) {
    List<String> shown = new ArrayList<>(parts);
    shown.replaceAll(part -> Field.of(part).isNull() ? "?" : part);
    return Collections.frequency(shown, "?") == shown.size() ? "" : String.join(" ", shown);
  }

  /** The sample's values, joined by record. */
  static List<String> texts(ColumnSample sample, List<Integer> columns) {
    return columns.size() == 1
        ? sample.texts(columns.get(0))
        : rows(sample, columns).stream().map(JoinedColumns::join).toList();
  }

  /** The runs of neighbouring columns that make a time in at least half of the first rows. */
  static List<List<Integer>> runs(ColumnSample sample, int width, TimeSpelling spelling) {
    List<Integer> all = IntStream.range(0, Math.min(width, TimeRuns.CELLS)).boxed().toList();
    List<List<String>> rows = rows(sample, all).stream().limit(LOOKED_AT).toList();
    List<List<Integer>> runs = new ArrayList<>();
    for (int from = 0; from < all.size(); ) {
      int[] counts = new int[TimeRuns.LONGEST + 1];
      for (List<String> row : rows) {
        counts[TimeRuns.width(row, from, spelling)]++;
      }
      int run = TimeRuns.LONGEST;
      while (run > 1 && (counts[run] == 0 || 2 * counts[run] < rows.size())) {
        run--;
      }
      if (run > 1) {
        runs.add(all.subList(from, from + run));
      }
      from += run;
    }
    return runs;
  }

  private static List<List<String>> rows(ColumnSample sample, List<Integer> columns) {
    Map<Long, List<String>> byLine = new TreeMap<>();
    for (int i = 0; i < columns.size(); i++) {
      for (Value value : sample.values(columns.get(i))) {
        byLine
            .computeIfAbsent(
                value.line(), line -> new ArrayList<>(Collections.nCopies(columns.size(), "")))
            .set(i, value.text());
      }
    }
    return List.copyOf(byLine.values());
  }
}
