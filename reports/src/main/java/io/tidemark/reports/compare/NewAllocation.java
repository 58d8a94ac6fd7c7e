package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.reports.results.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A benchmark that allocates more than it did. Immutable. */
public record NewAllocation(Cell base, Cell now) {
  /** Less than this many bytes an operation is the harness's own. */
  private static final double NONE = 1;

  /** Code that allocated before must add an object an operation, and a clear share. */
  private static final double SMALLEST_OBJECT = 16;

  private static final double CLEAR_GROWTH = 1.25;

  /** Finds them among the benchmarks whose allocation both runs measured. */
  static List<NewAllocation> between(List<Cell> base, List<Cell> now) {
    Map<Cell.Key, Cell> later = new HashMap<>();
    now.forEach(cell -> later.put(cell.key(), cell));
    List<NewAllocation> found = new ArrayList<>();
    for (Cell before : base) {
      Cell after = later.get(before.key());
      // In a single shot the harness's own garbage, many kilobytes, is not spread over anything.
      if (after != null
          && !before.mode().equals("ss")
          && grew(Math.max(0, before.bytes()), after.bytes())) {
        found.add(new NewAllocation(before, after));
      }
    }
    return found;
  }

  String sentence() {
    return "%s went from %s to %s B an operation"
        .formatted(
            base.label(),
            base.bytes() < NONE ? "0" : Text.number(base.bytes()),
            Text.number(now.bytes()));
  }

  private static boolean grew(double before, double after) {
    return before < NONE
        ? after >= before + NONE
        : after >= before + SMALLEST_OBJECT - NONE && after > CLEAR_GROWTH * before;
  }
}
