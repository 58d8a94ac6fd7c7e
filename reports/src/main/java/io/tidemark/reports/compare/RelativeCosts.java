package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.compare.Difference.PairedRatios;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures changes of the ratio to a reference. Where subjects took turns in one JVM, the built-in
 * reference is all the yardsticks of that JVM together: one alone would pass its luck with the JIT
 * compiler on to every ratio.
 */
final class RelativeCosts {
  /** Yardsticks that move further apart than this can hide a regression. */
  private static final double STRAY = 1.2;

  private record Yardstick(Cell before, Cell after) {
    String name() {
      return before.shortName() + " " + before.subject();
    }
  }

  private final Function<Cell, Optional<Cell>> inBase;
  private final Function<Cell, Optional<Cell>> inNow;
  private final List<Yardstick> yardsticks = new ArrayList<>();

  RelativeCosts(List<Cell> base, List<Cell> now, Reference reference) {
    inBase = reference.in(base);
    inNow = reference.in(now);
    Map<Cell.Key, Cell> later = new HashMap<>();
    pairedYardsticks(now).forEach(cell -> later.put(cell.key(), cell));
    for (Cell before : pairedYardsticks(base).toList()) {
      Cell after = later.get(before.key());
      if (after != null && reference.equals(Reference.BUILT_IN)) {
        yardsticks.add(new Yardstick(before, after));
      }
    }
    // Our references share code with the subjects, so one that has slowed is judged with them.
    Map<String, Double> drifts = drifts();
    yardsticks.removeIf(y -> isOwnReference(y.before) && drifts.getOrDefault(y.name(), 1.) > STRAY);
  }

  /** Whether the cell is a reference or part of one, and so cannot be judged. */
  boolean isReference(Cell before) {
    List<Cell> beside =
        yardsticks.stream().map(Yardstick::before).filter(before::isPairedWith).toList();
    return beside.isEmpty() ? isOwnReference(before) : beside.contains(before);
  }

  private boolean isOwnReference(Cell before) {
    return inBase.apply(before).equals(Optional.of(before));
  }

  /** The change of one benchmark, or null if a run has no reference for it. */
  @Nullable Difference of(Cell before, Cell after) {
    List<Yardstick> shared = yardsticks.stream().filter(y -> isShared(y, before, after)).toList();
    if (!shared.isEmpty()) {
      return paired(before, after, shared);
    }
    Optional<Cell> was = inBase.apply(before);
    Optional<Cell> is = inNow.apply(after);
    if (was.isEmpty() || is.isEmpty()) {
      return null;
    }
    Yardstick one = new Yardstick(was.get(), is.get());
    return isShared(one, before, after)
        ? paired(before, after, List.of(one))
        : apart(before, after, one);
  }

  /** A warning for each yardstick whose own cost changed against that of the others. */
  List<String> strays() {
    String form =
        "%s changed by %s against the other yardsticks, which shifts every ratio; try --reference";
    return drifts().entrySet().stream()
        .filter(drift -> Math.max(drift.getValue(), 1 / drift.getValue()) > STRAY)
        .map(drift -> form.formatted(drift.getKey(), Text.change(drift.getValue() - 1)))
        .toList();
  }

  private Map<String, Double> drifts() {
    Map<String, List<Double>> changes = new HashMap<>();
    for (Yardstick one : yardsticks) {
      List<Yardstick> others =
          yardsticks.stream()
              .filter(y -> !y.equals(one) && isShared(y, one.before, one.after))
              .toList();
      if (!others.isEmpty()) {
        double change = paired(one.before, one.after, others).ratio().value();
        changes.computeIfAbsent(one.name(), any -> new ArrayList<>()).add(change);
      }
    }
    Map<String, Double> means = new TreeMap<>();
    changes.forEach((name, settings) -> means.put(name, Measure.of(settings).value()));
    return means;
  }

  private static Stream<Cell> pairedYardsticks(List<Cell> run) {
    return run.stream()
        .filter(cell -> cell.pairing().isPresent() && !cell.forks().isEmpty())
        .filter(cell -> Names.isYardstick(cell.subject()) || cell.subject().equals(Names.FLOOR));
  }

  private static boolean isShared(Yardstick yardstick, Cell before, Cell after) {
    return PairedRatios.shareForks(before, yardstick.before)
        && PairedRatios.shareForks(after, yardstick.after);
  }

  private static Difference paired(Cell before, Cell after, List<Yardstick> shared) {
    return Difference.of(
        new PairedRatios(
            PairedRatios.inForks(before, shared.stream().map(Yardstick::before).toList()),
            PairedRatios.inForks(after, shared.stream().map(Yardstick::after).toList())));
  }

  private static Difference apart(Cell before, Cell after, Yardstick one) {
    int forks =
        Stream.of(before, after, one.before, one.after)
            .mapToInt(cell -> cell.forks().size())
            .min()
            .orElseThrow();
    return new Difference(
        after.over(one.after).over(before.over(one.before)), forks, Optional.empty());
  }
}
