package io.tidemark.reports.compare;

import io.tidemark.jmh.results.Names;
import io.tidemark.reports.results.Cell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the cell that another is divided by, so that a slower machine cancels out.
 *
 * @param name a parameter's value, or a benchmark method; empty for Tidemark's own references
 */
public record Reference(String name) {
  /** per-record for the strategies, and buffered for the mergers. */
  public static final Reference BUILT_IN = new Reference("");

  /** Finds the cell under the same conditions that measures the reference, which may be itself. */
  Function<Cell, Optional<Cell>> in(List<Cell> run) {
    // A reference is of the cell's own class, and a large run has thousands of others.
    Map<String, List<Cell>> byClass =
        run.stream().collect(Collectors.groupingBy(cell -> owner(cell.benchmark())));
    return cell -> of(cell, byClass.getOrDefault(owner(cell.benchmark()), List.of()));
  }

  private Optional<Cell> of(Cell cell, List<Cell> run) {
    List<Cell> candidates =
        run.stream()
            .filter(c -> c.mode().equals(cell.mode()) && c.threads() == cell.threads())
            .filter(c -> !c.forks().isEmpty())
            .toList();
    Map<String, String> usualKernel = new HashMap<>(cell.params());
    usualKernel.replace(Names.KERNEL, "scalar", "auto");
    return Stream.of(cell.params(), usualKernel)
        .flatMap(params -> candidates.stream().filter(c -> matches(c, cell.benchmark(), params)))
        .findFirst();
  }

  private boolean matches(Cell candidate, String benchmark, Map<String, String> params) {
    if (!name.isEmpty() && candidate.benchmark().endsWith("." + name)) {
      return candidate.params().equals(params)
          && owner(candidate.benchmark()).equals(owner(benchmark));
    }
    List<String> names =
        name.isEmpty() ? List.of(Names.REFERENCE, Names.REFERENCE_MERGER) : List.of(name);
    for (Map.Entry<String, String> param : candidate.params().entrySet()) {
      if (names.contains(param.getValue())
          || name.equals(param.getKey() + "=" + param.getValue())) {
        Map<String, String> swapped = new HashMap<>(params);
        swapped.replace(param.getKey(), param.getValue());
        return candidate.benchmark().equals(benchmark) && candidate.params().equals(swapped);
      }
    }
    return false;
  }

  private static String owner(String benchmark) {
    return benchmark.substring(0, benchmark.lastIndexOf('.') + 1);
  }
}
