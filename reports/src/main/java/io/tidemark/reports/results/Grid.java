package io.tidemark.reports.results;

import io.tidemark.jmh.results.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A benchmark's cells by their settings. A run can be narrowed, so any of them may be missing. */
public record Grid(List<Slice> slices) {
  /** The fullest slice first, and of those the one that is nearest to the defaults. */
  private static final Comparator<Slice> TYPICAL =
      Comparator.<Slice, Boolean>comparing(slice -> !slice.isPlain())
          .thenComparingInt(slice -> -slice.cells().size())
          .thenComparing(slice -> !slice.isDefault(Names.WORKLOAD))
          .thenComparingDouble(slice -> Math.abs(Math.log10(slice.number(Names.BATCH_SIZE)) - 3))
          .thenComparingDouble(slice -> Math.abs(slice.number(Names.LATE_RATE) - 0.01));

  /** The series of sizes, then that of late rates, then the rest. Ties keep the file's order. */
  private static final Comparator<Slice> READING_ORDER =
      Comparator.<Slice, Boolean>comparing(slice -> !slice.isDefault(Names.KERNEL))
          .thenComparing(slice -> !slice.isPlain())
          .thenComparing(slice -> !slice.isDefault(Names.WORKLOAD))
          .thenComparing(slice -> !slice.isDefault(Names.LATE_RATE))
          .thenComparingDouble(slice -> slice.number(Names.BATCH_SIZE))
          .thenComparingDouble(slice -> slice.number(Names.LATE_RATE));

  /** Leaves out cells that have no score. */
  public static Grid of(List<Cell> cells, String benchmark, String mode) {
    Map<Map<String, String>, List<Cell>> bySetting = new LinkedHashMap<>();
    cells.stream()
        .filter(cell -> cell.benchmark().equals(benchmark) && cell.mode().equals(mode))
        .filter(cell -> !cell.forks().isEmpty())
        .forEach(
            cell -> bySetting.computeIfAbsent(cell.setting(), s -> new ArrayList<>()).add(cell));
    bySetting.values().forEach(own -> own.sort(Comparator.comparing(Cell::subject, Names.ORDER)));
    Stream<Slice> all = bySetting.entrySet().stream().map(e -> new Slice(e.getKey(), e.getValue()));
    return new Grid(all.sorted(READING_ORDER).toList());
  }

  public Grid where(Predicate<Slice> test) {
    return new Grid(slices.stream().filter(test).toList());
  }

  /** With these subjects alone. */
  public Grid only(Predicate<String> subject) {
    List<Slice> narrowed = new ArrayList<>();
    for (Slice slice : slices) {
      List<Cell> cells = slice.cells().stream().filter(c -> subject.test(c.subject())).toList();
      narrowed.add(new Slice(slice.setting(), cells));
    }
    return new Grid(narrowed);
  }

  /** In rising order of a numeric parameter. */
  public Grid sortedBy(String param) {
    return new Grid(
        slices.stream().sorted(Comparator.comparingDouble(s -> s.number(param))).toList());
  }

  public List<String> subjects() {
    return slices.stream()
        .flatMap(slice -> slice.cells().stream())
        .map(Cell::subject)
        .distinct()
        .sorted(Names.ORDER)
        .toList();
  }

  /** The slice that stands for the run: the default setting, or the nearest to it. */
  public Optional<Slice> headline() {
    return slices.stream().min(TYPICAL);
  }

  /** The slice with this setting but for one parameter. */
  public Optional<Slice> at(Map<String, String> setting, String param, String value) {
    Map<String, String> wanted = new TreeMap<>(setting);
    wanted.put(param, value);
    return slices.stream().filter(slice -> slice.setting().equals(wanted)).findFirst();
  }

  /** The longest run of slices that differ in this parameter alone; of plain ones, if any are. */
  public Grid along(String param) {
    Grid longest = new Grid(List.of());
    boolean anyPlain = slices.stream().anyMatch(Slice::isPlain);
    for (Slice base :
        slices.stream().filter(s -> s.isPlain() == anyPlain).sorted(TYPICAL).toList()) {
      Grid line = where(slice -> without(slice, param).equals(without(base, param)));
      if (line.slices.size() > longest.slices.size()) {
        longest = line;
      }
    }
    return longest.sortedBy(param);
  }

  /**
   * Adds to each scalar slice the reference and the peers, which have no kernel to choose and so
   * are measured only once.
   */
  public Grid withRivals() {
    return new Grid(slices.stream().map(this::withRivals).toList());
  }

  private Slice withRivals(Slice slice) {
    List<Cell> cells = new ArrayList<>(slice.cells());
    at(slice.setting(), Names.KERNEL, "auto").stream()
        .flatMap(usual -> usual.cells().stream())
        .filter(c -> Names.isYardstick(c.subject()))
        .filter(cell -> slice.cell(cell.subject()).isEmpty())
        .forEach(cells::add);
    return new Slice(slice.setting(), cells);
  }

  private static Map<String, String> without(Slice slice, String param) {
    Map<String, String> rest = new TreeMap<>(slice.setting());
    rest.remove(param);
    return rest;
  }
}
