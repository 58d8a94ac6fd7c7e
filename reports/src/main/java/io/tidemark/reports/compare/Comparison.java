package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Two runs side by side, and whether the second may pass.
 *
 * @param strict whether what is missing or undecided, and new allocation, fail too
 */
public record Comparison(
    CostComparison costs,
    FidelityComparison fidelity,
    List<String> warnings,
    List<NewAllocation> allocations,
    boolean strict) {
  private static final List<String> MACHINE =
      List.of("cpu", "cores", "os", "arch", "kernel", "vectorBits");
  private static final List<String> JDK = List.of("jdk", "jvm");

  /**
   * Compares two runs.
   *
   * @throws IllegalArgumentException if no benchmark can be compared, which must not pass for "no
   *     regression"
   */
  public static Comparison of(
      Results base, Results now, double threshold, Optional<Reference> reference) {
    if (base.trace().isPresent()
        && now.trace().isPresent()
        && !base.trace().get().hasRecordsOf(now.trace().get())) {
      throw new IllegalArgumentException(
          "the runs measured different recordings, or read other columns or rows: "
              + base.trace().get().name()
              + " and "
              + now.trace().get().name());
    }
    CostComparison costs = CostComparison.of(base.cells(), now.cells(), threshold, reference);
    FidelityComparison fidelity =
        FidelityComparison.of(base.fidelity(), now.fidelity())
            .and(ScoreComparison.of(base.tradeoffs(), now.tradeoffs(), threshold));
    if (costs.changes().isEmpty() && fidelity.losses().isEmpty()) {
      throw new IllegalArgumentException(
          "the runs have no benchmark in common"
              + (reference.isPresent() ? " that has a reference; name one with --reference" : ""));
    }
    List<String> warnings = new ArrayList<>();
    String advice = reference.isPresent() ? "" : "; --relative compares ratios to the reference";
    differences(base, now, MACHINE)
        .ifPresent(d -> warnings.add("the machines differ: " + d + advice));
    differences(base, now, JDK).ifPresent(d -> warnings.add("the JDKs differ: " + d));
    if (base.plainJmh() || now.plainJmh()) {
      warnings.add("JMH's files do not name the machine; make sure that it was the same");
    }
    onlyOne(base, now, cell -> cell.pairing().isPresent())
        .ifPresent(
            run ->
                warnings.add(
                    "only in "
                        + run
                        + " did the subjects share their forks, so the runs were timed differently"));
    onlyOne(base, now, cell -> !Double.isNaN(cell.bytes()))
        .ifPresent(run -> warnings.add("allocation is not compared: only " + run + " measured it"));
    reference.ifPresent(
        r -> warnings.addAll(new RelativeCosts(base.cells(), now.cells(), r).strays()));
    return new Comparison(
        costs, fidelity, warnings, NewAllocation.between(base.cells(), now.cells()), false);
  }

  /** The same comparison, failing also on what is missing or undecided, and on new allocation. */
  public Comparison strictly() {
    return new Comparison(costs, fidelity, warnings, allocations, true);
  }

  /** Whether there is a regression, a loss of fidelity, or what a strict comparison refuses. */
  public boolean failed() {
    return costs.count(Change.Status.REGRESSION) > 0
        || !fidelity.losses().isEmpty()
        || (strict && !doubts().isEmpty());
  }

  /** A row a benchmark and a row a subject as a whole, with the regressions first. */
  public Table table() {
    String regression = Change.Status.REGRESSION.words();
    return new Table(
        "comparison",
        "Change in cost",
        List.of("benchmark", "base ns/op", "new ns/op", "change [95%]", "adjusted p", "verdict"),
        Stream.concat(
                costs.subjects().stream().map(Comparison::row),
                costs.changes().stream().map(Comparison::row))
            .sorted(Comparator.comparing(row -> !row.get(row.size() - 1).equals(regression)))
            .toList());
  }

  /** What follows the table: what was left out, what was lost, and last the outcome. */
  public List<String> conclusions() {
    List<String> lines = new ArrayList<>(skipped());
    allocations.forEach(allocation -> lines.add("NEW ALLOCATION: " + allocation.sentence()));
    fidelity.losses().forEach(loss -> lines.add("FIDELITY LOST: " + loss));
    if (!doubts().isEmpty()) {
      lines.add((strict ? "--strict fails on " : "--strict would fail on ") + Text.list(doubts()));
    }
    List<String> counts = new ArrayList<>();
    for (Change.Status status : Change.Status.values()) {
      if (costs.count(status) > 0) {
        counts.add(status.words().toLowerCase(Locale.ROOT) + ": " + costs.count(status));
      }
    }
    if (!missing().isEmpty()) {
      counts.add("missing: " + missing().size());
    }
    if (!allocations.isEmpty()) {
      counts.add("new allocation: " + allocations.size());
    }
    if (fidelity.compared() > 0) {
      counts.add("fidelity losses: " + fidelity.losses().size());
    }
    lines.add(outcome() + " (" + String.join("; ", counts) + ")");
    return lines;
  }

  /** The whole comparison as one line of JSON. */
  public String json() {
    return ComparisonJson.of(this);
  }

  String outcome() {
    if (failed()) {
      return "FAILED";
    }
    return costs.isUndecided() ? "UNDECIDED" : "PASSED";
  }

  List<String> skipped() {
    return Stream.concat(costs.skipped().stream(), fidelity.skipped().stream()).toList();
  }

  List<String> missing() {
    return Stream.concat(costs.missing().stream(), fidelity.missing().stream()).toList();
  }

  /** What only a strict comparison fails on. */
  private List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (!missing().isEmpty()) {
      doubts.add(Text.count(missing().size(), "missing result"));
    }
    if (costs.undecided() > 0) {
      doubts.add(Text.count(costs.undecided(), "undecided change"));
    }
    if (!allocations.isEmpty()) {
      doubts.add("new allocation in " + Text.count(allocations.size(), "benchmark"));
    }
    return doubts;
  }

  private static List<String> row(Change change) {
    return List.of(
        change.base().label(),
        Text.number(change.base().cost().value()),
        Text.number(change.now().cost().value()),
        percentages(change.ratio()),
        Text.probability(change.pValue()),
        change.status().words());
  }

  private static List<String> row(SubjectChange subject) {
    return List.of(
        subject.name() + ", mean of " + subject.settings() + " settings",
        "",
        "",
        percentages(subject.ratio()),
        Text.probability(subject.pValue()),
        subject.status().words());
  }

  private static String percentages(Measure ratio) {
    return ratio.interval().map(value -> value - 1).text(Text::change);
  }

  /** The name of the run that has such a cell, if the other has none. */
  private static Optional<String> onlyOne(Results base, Results now, Predicate<Cell> kind) {
    boolean inBase = base.cells().stream().anyMatch(kind);
    boolean inNow = now.cells().stream().anyMatch(kind);
    return inBase == inNow ? Optional.empty() : Optional.of(inBase ? "BASE" : "NEW");
  }

  private static Optional<String> differences(Results base, Results now, List<String> keys) {
    List<String> found = new ArrayList<>();
    for (String key : keys) {
      String before = base.environment().get(key);
      String after = now.environment().get(key);
      if (before != null && after != null && !before.equals(after)) {
        found.add(key + " " + before + " against " + after);
      }
    }
    return found.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", found));
  }
}
