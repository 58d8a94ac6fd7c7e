package io.tidemark.reports.compare;

import io.tidemark.jmh.results.Names;
import io.tidemark.reports.compare.Difference.PairedRatios;
import io.tidemark.reports.compare.Difference.Verdict;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Tests every benchmark that two runs share. Where ratios come in pairs it also tests each subject
 * over all its settings, which finds a slowdown that the noise hides in each one.
 *
 * @param changes those of the subjects, then those of the benchmarks
 * @param skipped a sentence for each benchmark that could not be compared
 * @param missing those of the sentences whose benchmark has a score only in the base
 * @param baseless how many benchmarks of the base have no score, and so stay undecided
 */
record CostComparison(
    List<Change> changes,
    List<String> skipped,
    double threshold,
    List<String> missing,
    long baseless) {

  /**
   * Compares costs, or with a reference their ratios to it.
   *
   * @param threshold the slowdown that is tolerated, where 0.05 is 5%
   */
  static CostComparison of(
      List<Cell> base, List<Cell> now, double threshold, Optional<Reference> reference) {
    Map<Cell.Key, Cell> unmatched = new LinkedHashMap<>();
    now.forEach(cell -> unmatched.put(cell.key(), cell));
    Optional<RelativeCosts> relative = reference.map(r -> new RelativeCosts(base, now, r));
    List<Change> changes = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (Cell before : base) {
      Cell after = unmatched.remove(before.key());
      if (before.forks().isEmpty()) {
        skipped.add(lack(before) + " in BASE: " + before.label());
      } else if (after == null || after.forks().isEmpty()) {
        missing.add((after == null ? "missing" : lack(after)) + " in NEW: " + before.label());
      } else {
        if (!Double.isNaN(before.bytes()) && Double.isNaN(after.bytes())) {
          missing.add("no allocation figure in NEW: " + before.label());
        }
        if (relative.isEmpty() || !relative.get().isReference(before)) {
          Difference one =
              relative.isEmpty() ? absolute(before, after) : relative.get().of(before, after);
          if (one == null) {
            skipped.add("no reference: " + before.label());
          } else {
            Verdict verdict = one.verdict(threshold);
            changes.add(new Change(before.label(), List.of(before), List.of(after), one, verdict));
          }
        }
      }
    }
    unmatched.values().forEach(cell -> skipped.add("missing in BASE: " + cell.label()));
    skipped.addAll(0, missing);
    changes.addAll(0, subjects(changes, threshold));
    long baseless = base.stream().filter(cell -> cell.forks().isEmpty()).count();
    return new CostComparison(changes, skipped, threshold, missing, baseless);
  }

  long count(Verdict verdict) {
    return changes.stream().map(Change::verdict).filter(verdict::equals).count();
  }

  long undecided() {
    return baseless + changes.stream().map(Change::verdict).filter(Verdict::isOpen).count();
  }

  /** Counts the changes that are over the threshold, with too few forks to judge. */
  long unjudged() {
    return changes.stream()
        .filter(c -> c.verdict() == Verdict.TOO_FEW_FORKS && c.ratio().value() > 1 + threshold)
        .count();
  }

  private static String lack(Cell unscored) {
    return unscored.cold() ? "did not warm up" : "no score";
  }

  private static Difference absolute(Cell base, Cell now) {
    int forks = Math.min(base.forks().size(), now.forks().size());
    return new Difference(now.cost().over(base.cost()), forks, Optional.empty());
  }

  private static List<Change> subjects(List<Change> changes, double threshold) {
    Map<String, List<Change>> bySubject =
        changes.stream()
            .filter(change -> change.difference().pairs().isPresent())
            .collect(
                Collectors.groupingBy(
                    change -> name(change.base().get(0)), LinkedHashMap::new, Collectors.toList()));
    bySubject.values().removeIf(settings -> settings.size() < 2);
    List<Change> subjects = new ArrayList<>();
    bySubject.forEach(
        (name, settings) -> {
          List<PairedRatios> pairs =
              settings.stream().flatMap(one -> one.difference().pairs().stream()).toList();
          Difference mean = Difference.of(PairedRatios.across(pairs));
          List<Cell> base = settings.stream().map(one -> one.base().get(0)).toList();
          List<Cell> now = settings.stream().map(one -> one.now().get(0)).toList();
          subjects.add(new Change(name, base, now, mean, mean.verdict(threshold)));
        });
    return subjects;
  }

  /** The scalar kernel is other code, whose change the usual kernel's settings would dilute. */
  private static String name(Cell cell) {
    boolean scalar = "scalar".equals(cell.params().get(Names.KERNEL));
    return cell.shortName() + " " + cell.subject() + (scalar ? " kernel=scalar" : "");
  }

  /**
   * How the cost of one benchmark changed, or that of a subject over several.
   *
   * @param base the benchmarks that it covers, as the base run has them
   * @param now the same in the new run
   */
  record Change(
      String name, List<Cell> base, List<Cell> now, Difference difference, Verdict verdict) {
    Measure ratio() {
      return difference.ratio();
    }

    boolean isOfOneBenchmark() {
      return base.size() == 1;
    }
  }
}
