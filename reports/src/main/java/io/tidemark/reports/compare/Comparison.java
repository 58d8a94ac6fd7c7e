package io.tidemark.reports.compare;

import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Two runs side by side, and whether the second may pass. */
public record Comparison(CostComparison costs, FidelityComparison fidelity, List<String> warnings) {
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
    if (!base.trace().equals(now.trace()) && !base.trace().isEmpty() && !now.trace().isEmpty()) {
      throw new IllegalArgumentException(
          "the runs measured different recordings: " + base.trace() + " and " + now.trace());
    }
    CostComparison costs = CostComparison.of(base.cells(), now.cells(), threshold, reference);
    FidelityComparison fidelity = FidelityComparison.of(base.replays(), now.replays());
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
    return new Comparison(costs, fidelity, warnings);
  }

  /** Whether a slowdown is significant and over the threshold, or any fidelity was lost. */
  public boolean failed() {
    return costs.count(Change.Status.REGRESSION) > 0 || !fidelity.losses().isEmpty();
  }

  /** A row a benchmark, with the regressions first. */
  public Table table() {
    return new Table(
        "comparison",
        "Change in cost",
        List.of("benchmark", "base ns/op", "new ns/op", "change [95%]", "adjusted p", "verdict"),
        costs.changes().stream()
            .sorted(Comparator.comparing(change -> change.status() != Change.Status.REGRESSION))
            .map(
                change ->
                    List.of(
                        change.base().label(),
                        Text.number(change.base().cost().value()),
                        Text.number(change.now().cost().value()),
                        change.ratio().interval().map(ratio -> ratio - 1).text(Text::change),
                        Text.probability(change.pValue()),
                        change.status().words()))
            .toList());
  }

  /** What follows the table: what was left out, what was lost, and last the outcome. */
  public List<String> findings() {
    List<String> lines = new ArrayList<>(costs.skipped());
    lines.addAll(fidelity.skipped());
    fidelity.losses().forEach(loss -> lines.add("FIDELITY LOST: " + loss));
    List<String> counts = new ArrayList<>();
    for (Change.Status status : Change.Status.values()) {
      if (costs.count(status) > 0) {
        counts.add(status.words().toLowerCase(Locale.ROOT) + ": " + costs.count(status));
      }
    }
    if (fidelity.compared() > 0) {
      counts.add("fidelity losses: " + fidelity.losses().size());
    }
    String outcome = costs.isUndecided() ? "UNDECIDED" : "PASSED";
    lines.add((failed() ? "FAILED" : outcome) + " (" + String.join("; ", counts) + ")");
    return lines;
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
