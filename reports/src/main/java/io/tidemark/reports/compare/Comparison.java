package io.tidemark.reports.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.reports.compare.CostComparison.Change;
import io.tidemark.reports.compare.Difference.Verdict;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two runs side by side, and whether the second may pass. Immutable. */
public final class Comparison {
  private static final int FORMAT_VERSION = 1;
  private static final List<String> MACHINE =
      List.of("cpu", "cores", "os", "arch", "kernel", "vectorBits");
  private static final List<String> JDK = List.of("jdk", "jvm");

  private final CostComparison costs;
  private final FidelityComparison fidelity;
  private final List<NewAllocation> allocations;
  private final List<String> warnings = new ArrayList<>();
  private final boolean strict;

  /**
   * Compares two runs.
   *
   * @param strict whether what is undecided fails too
   * @throws IllegalArgumentException if no benchmark can be compared, which must not pass for "no
   *     regression"
   */
  public Comparison(
      Results base, Results now, double threshold, Optional<Reference> reference, boolean strict) {
    List<RunResult.Trace> traces = Stream.of(base, now).flatMap(r -> r.trace().stream()).toList();
    if (traces.size() == 2 && !traces.get(0).hasRecordsOf(traces.get(1))) {
      throw new IllegalArgumentException(
          "the runs measured different recordings, or read other columns or rows: "
              + Text.list(traces.stream().map(RunResult.Trace::name).distinct().toList()));
    }
    costs = CostComparison.of(base.cells(), now.cells(), threshold, reference);
    fidelity =
        FidelityComparison.of(base.fidelity(), now.fidelity())
            .and(FidelityComparison.ofScores(base.tradeoffs(), now.tradeoffs(), threshold));
    if (costs.changes().isEmpty() && fidelity.losses().isEmpty()) {
      throw new IllegalArgumentException(
          "the runs have no benchmark in common"
              + (costs.baseless() > 0 || now.cells().stream().anyMatch(Cell::cold)
                  ? " that has a score in both"
                  : "")
              + (reference.isPresent() ? " that has a reference; name one with --reference" : ""));
    }
    String advice = reference.isPresent() ? "" : "; --relative compares ratios to the reference";
    differences(base, now, MACHINE)
        .ifPresent(d -> warnings.add("the machines differ: " + d + advice));
    differences(base, now, JDK).ifPresent(d -> warnings.add("the JDKs differ: " + d));
    if (base.plainJmh() || now.plainJmh()) {
      warnings.add("JMH's files do not name the machine; make sure that it was the same");
    }
    String apart = " did the subjects share their forks, so the runs were timed differently";
    onlyOne(base, now, cell -> cell.pairing().isPresent())
        .ifPresent(run -> warnings.add("only in " + run + apart));
    onlyOne(base, now, cell -> !Double.isNaN(cell.bytes()))
        .ifPresent(run -> warnings.add("allocation is not compared: only " + run + " measured it"));
    reference.ifPresent(
        r -> warnings.addAll(new RelativeCosts(base.cells(), now.cells(), r).strays()));
    allocations = NewAllocation.between(base.cells(), now.cells());
    this.strict = strict;
  }

  /** What may make the comparison unfair. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Whether NEW is slower, may be so, or has lost a result, fidelity or its lack of garbage. */
  public boolean failed() {
    return costs.count(Verdict.REGRESSION) + costs.unjudged() > 0
        || Stream.of(fidelity.losses(), missing(), allocations).anyMatch(list -> !list.isEmpty())
        || (strict && costs.undecided() > 0);
  }

  /** A row a benchmark and a row a subject as a whole, with the regressions first. */
  public Table table() {
    return new Table(
        "comparison",
        "Change in cost",
        List.of("benchmark", "base ns/op", "new ns/op", "change [95%]", "verdict"),
        costs.changes().stream()
            .sorted(Comparator.comparing(change -> change.verdict() != Verdict.REGRESSION))
            .map(Comparison::row)
            .toList());
  }

  /** What follows the table: what was left out, what was lost, and last the outcome. */
  public List<String> conclusions() {
    List<String> lines = new ArrayList<>(skipped());
    allocations.forEach(allocation -> lines.add("NEW ALLOCATION: " + allocation.sentence()));
    fidelity.losses().forEach(loss -> lines.add("FIDELITY LOST: " + loss));
    if (costs.unjudged() > 0) {
      lines.add(
          "OVER THE THRESHOLD with too few forks to judge: %s. Measure with at least %s forks"
              .formatted(Text.count(costs.unjudged(), "change"), Significance.ENOUGH_FORKS));
    }
    if (costs.undecided() > 0) {
      lines.add(
          (strict ? "--strict fails on " : "--strict would fail on ")
              + Text.count(costs.undecided(), "undecided change"));
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    for (Verdict verdict : Verdict.values()) {
      counts.put(verdict.words.toLowerCase(Locale.ROOT), costs.count(verdict));
    }
    counts.put("missing", (long) missing().size());
    counts.put("new allocation", (long) allocations.size());
    counts.values().removeIf(count -> count == 0);
    if (fidelity.compared() > 0) {
      counts.put("fidelity losses", (long) fidelity.losses().size());
    }
    lines.add(
        counts.entrySet().stream()
            .map(count -> count.getKey() + ": " + count.getValue())
            .collect(Collectors.joining("; ", outcome() + " (", ")")));
    return lines;
  }

  /** The whole comparison as one line of JSON. Its keys are listed in docs/reports.md. */
  public String json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    json.put("outcome", outcome().toLowerCase(Locale.ROOT));
    json.put("strict", strict).put("threshold", costs.threshold());
    ArrayNode benchmarks = json.putArray("benchmarks");
    ArrayNode subjects = json.putArray("subjects");
    for (Change change : costs.changes()) {
      ObjectNode entry =
          change.isOfOneBenchmark()
              ? add(benchmarks, change.base().get(0))
                  .put("baseNanos", change.base().get(0).cost().value())
                  .put("newNanos", change.now().get(0).cost().value())
              : subjects
                  .addObject()
                  .put("name", change.name())
                  .put("settings", change.base().size());
      Interval ratio = change.ratio().interval();
      entry.put("ratio", known(ratio.value())).put("low", known(ratio.low()));
      entry.put("high", known(ratio.high())).put("pValue", known(change.ratio().pValue()));
      entry.put("verdict", change.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
    ArrayNode grown = json.putArray("newAllocation");
    for (NewAllocation allocation : allocations) {
      add(grown, allocation.base())
          .put("baseBytes", known(allocation.base().bytes()))
          .put("newBytes", known(allocation.now().bytes()));
    }
    fidelity.losses().forEach(json.putArray("fidelityLosses")::add);
    missing().forEach(json.putArray("missing")::add);
    skipped().forEach(json.putArray("skipped")::add);
    warnings.forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  private String outcome() {
    return failed() ? "FAILED" : costs.undecided() > 0 ? "UNDECIDED" : "PASSED";
  }

  private List<String> skipped() {
    return Stream.concat(costs.skipped().stream(), fidelity.skipped().stream()).toList();
  }

  private List<String> missing() {
    return Stream.concat(costs.missing().stream(), fidelity.missing().stream()).toList();
  }

  private static List<String> row(Change change) {
    boolean one = change.isOfOneBenchmark();
    return List.of(
        change.name() + (one ? "" : ", mean of " + change.base().size() + " settings"),
        one ? Text.number(change.base().get(0).cost().value()) : "",
        one ? Text.number(change.now().get(0).cost().value()) : "",
        change.ratio().interval().map(value -> value - 1).text(Text::change),
        change.verdict().words);
  }

  private static ObjectNode add(ArrayNode list, Cell cell) {
    ObjectNode entry = list.addObject().put("benchmark", cell.benchmark());
    cell.params().forEach(entry.putObject("params")::put);
    return entry.put("mode", cell.mode()).put("threads", cell.threads());
  }

  /** JSON has no NaN. */
  private static @Nullable Double known(double value) {
    return Double.isFinite(value) ? value : null;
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

  /** A benchmark that allocates more than it did. Immutable. */
  private record NewAllocation(Cell base, Cell now) {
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
      String was = base.bytes() < NONE ? "0" : Text.number(base.bytes());
      return "%s went from %s to %s B an operation"
          .formatted(base.label(), was, Text.number(now.bytes()));
    }

    private static boolean grew(double before, double after) {
      return before < NONE
          ? after >= before + NONE
          : after >= before + SMALLEST_OBJECT - NONE && after > CLEAR_GROWTH * before;
    }
  }
}
