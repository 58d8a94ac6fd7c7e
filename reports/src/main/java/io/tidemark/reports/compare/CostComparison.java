package io.tidemark.reports.compare;

import io.tidemark.jmh.results.Names;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Significance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tests every benchmark that two runs share. Where ratios come in pairs it also tests each subject
 * over all its settings, which finds a slowdown that the noise hides in each one.
 *
 * @param skipped a sentence for each benchmark that could not be compared
 * @param missing those of the sentences whose benchmark has a score only in the base
 */
public record CostComparison(
    List<Change> changes,
    List<String> skipped,
    double threshold,
    List<SubjectChange> subjects,
    List<String> missing) {

  /** The subjects' part of the chance of a false alarm. The single benchmarks have the rest. */
  private static final double SUBJECTS_SHARE = 0.8;

  private record Pair(Cell base, Cell now, Difference difference) {}

  private record Decision(double pValue, Change.Status status) {}

  /**
   * Compares costs, or with a reference their ratios to it.
   *
   * @param threshold the slowdown that is tolerated, where 0.05 is 5%
   */
  public static CostComparison of(
      List<Cell> base, List<Cell> now, double threshold, Optional<Reference> reference) {
    Map<Cell.Key, Cell> unmatched = new LinkedHashMap<>();
    now.forEach(cell -> unmatched.put(cell.key(), cell));
    Optional<RelativeCosts> relative = reference.map(r -> new RelativeCosts(base, now, r));
    List<Pair> pairs = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (Cell before : base) {
      Cell after = unmatched.remove(before.key());
      if (after != null && !Double.isNaN(before.bytes()) && Double.isNaN(after.bytes())) {
        String gap = "no allocation figure in NEW: " + before.label();
        skipped.add(gap);
        missing.add(gap);
      }
      if (after == null || after.forks().isEmpty()) {
        String gap = (after == null ? "missing in NEW: " : "no score in NEW: ") + before.label();
        skipped.add(gap);
        if (!before.forks().isEmpty()) {
          missing.add(gap);
        }
      } else if (before.forks().isEmpty()) {
        skipped.add("no score in BASE: " + before.label());
      } else if (relative.isEmpty()) {
        pairs.add(new Pair(before, after, absolute(before, after)));
      } else if (!relative.get().isReference(before)) {
        relative
            .get()
            .of(before, after)
            .ifPresentOrElse(
                difference -> pairs.add(new Pair(before, after, difference)),
                () -> skipped.add("no reference: " + before.label()));
      }
    }
    unmatched.values().forEach(cell -> skipped.add("missing in BASE: " + cell.label()));
    List<SubjectChange> subjects = subjects(pairs, threshold);
    double share = subjects.isEmpty() ? 1 : 1 - SUBJECTS_SHARE;
    return new CostComparison(
        changes(pairs, share, threshold), skipped, threshold, subjects, missing);
  }

  /** How many benchmarks, and subjects as a whole, have this decision. */
  public long count(Change.Status status) {
    return Stream.concat(
            changes.stream().map(Change::status), subjects.stream().map(SubjectChange::status))
        .filter(status::equals)
        .count();
  }

  long undecided() {
    return count(Change.Status.TOO_FEW_FORKS) + count(Change.Status.TOO_NOISY);
  }

  /** Whether nothing was decided, or a slowdown over the threshold was left undecided. */
  boolean isUndecided() {
    return undecided() == changes.size() + subjects.size()
        || Stream.concat(
                changes.stream().filter(c -> c.status().isOpen()).map(Change::ratio),
                subjects.stream().filter(s -> s.status().isOpen()).map(SubjectChange::ratio))
            .anyMatch(ratio -> ratio.value() > 1 + threshold);
  }

  private static Difference absolute(Cell base, Cell now) {
    int forks = Math.min(base.forks().size(), now.forks().size());
    return new Difference(now.cost().over(base.cost()), forks, Optional.empty());
  }

  private static List<Change> changes(List<Pair> pairs, double share, double threshold) {
    List<Decision> decisions =
        judge(pairs.stream().map(Pair::difference).toList(), share, threshold);
    List<Change> changes = new ArrayList<>();
    for (Pair pair : pairs) {
      Decision decision = decisions.get(changes.size());
      changes.add(
          new Change(
              pair.base, pair.now, pair.difference.ratio(), decision.pValue, decision.status));
    }
    return changes;
  }

  private static List<SubjectChange> subjects(List<Pair> pairs, double threshold) {
    Map<String, List<PairedRatios>> bySubject = new LinkedHashMap<>();
    for (Pair pair : pairs) {
      pair.difference
          .pairs()
          .ifPresent(
              ratios ->
                  bySubject.computeIfAbsent(name(pair.base), key -> new ArrayList<>()).add(ratios));
    }
    bySubject.values().removeIf(settings -> settings.size() < 2);
    List<Difference> means =
        bySubject.values().stream().map(PairedRatios::across).map(Difference::of).toList();
    List<Decision> decisions = judge(means, SUBJECTS_SHARE, threshold);
    List<SubjectChange> subjects = new ArrayList<>();
    bySubject.forEach(
        (name, settings) -> {
          int i = subjects.size();
          Decision decision = decisions.get(i);
          subjects.add(
              new SubjectChange(
                  name, settings.size(), means.get(i).ratio(), decision.pValue, decision.status));
        });
    return subjects;
  }

  /** The scalar kernel is other code, whose change the usual kernel's settings would dilute. */
  private static String name(Cell cell) {
    boolean scalar = "scalar".equals(cell.params().get(Names.KERNEL));
    return cell.shortName() + " " + cell.subject() + (scalar ? " kernel=scalar" : "");
  }

  /** Judges a family of tests that has this share of the chance of a false alarm. */
  private static List<Decision> judge(List<Difference> family, double share, double threshold) {
    double[] pValues = Significance.adjusted(family.stream().map(Difference::ratio).toList());
    double level = Significance.LEVEL * share / family.size();
    List<Decision> decisions = new ArrayList<>();
    for (int i = 0; i < pValues.length; i++) {
      double pValue = Math.min(1, pValues[i] / share);
      decisions.add(new Decision(pValue, family.get(i).status(pValue, level, threshold)));
    }
    return decisions;
  }
}
