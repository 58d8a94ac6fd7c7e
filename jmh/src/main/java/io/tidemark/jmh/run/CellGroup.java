package io.tidemark.jmh.run;

import io.tidemark.jmh.paired.PairedBenchmark;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cells that are measured in one fork: the subjects of a setting, or a cell that needs its own.
 */
record CellGroup(List<PlannedCell> cells) {
  /** A peer has no kernel, so the scalar cells need the others' group to be compared with it. */
  private static final List<String> WITHIN_A_GROUP =
      List.of("strategy", "merger", "passes", "kernel");

  private static final List<String> OUR_OWN = List.of(Strategies.EXACT, "tournament");

  static List<CellGroup> of(List<PlannedCell> cells) {
    Map<PlannedCell, List<PlannedCell>> bySetting = new LinkedHashMap<>();
    for (PlannedCell cell : cells) {
      bySetting.computeIfAbsent(setting(cell), key -> new ArrayList<>()).add(cell);
    }
    return bySetting.values().stream().map(CellGroup::new).toList();
  }

  PlannedCell first() {
    return cells.get(0);
  }

  boolean isPaired() {
    return canPair(first());
  }

  /** Returns the cell that also runs against itself, as a measure of the noise. */
  Optional<PlannedCell> twin() {
    return cells.stream()
        .filter(cell -> cell.params().values().stream().anyMatch(OUR_OWN::contains))
        .findFirst()
        .or(() -> Optional.of(first()))
        .filter(CellGroup::canPair);
  }

  String label() {
    return cells.size() == 1 ? first().label() : setting(first()).label();
  }

  private static boolean canPair(PlannedCell cell) {
    return PairedBenchmark.takes(cell.benchmark()) && cell.mode().equals("avgt");
  }

  private static PlannedCell setting(PlannedCell cell) {
    Map<String, String> params = new LinkedHashMap<>(cell.params());
    if (canPair(cell)) {
      WITHIN_A_GROUP.forEach(params::remove);
    }
    return new PlannedCell(cell.benchmark(), params, cell.mode(), cell.threads());
  }
}
