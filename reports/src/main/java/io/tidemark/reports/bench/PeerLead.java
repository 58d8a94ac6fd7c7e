package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How exact stands against the faster peer over every setting of a run, the worst included. */
final class PeerLead {
  private static final String VECTOR_OPTION = "the JVM option --add-modules jdk.incubator.vector";

  private record Lead(Slice slice, String peer, Measure ratio) {}

  private final Grid grid;
  private final String batchSize;
  private final boolean vectors;

  /** The worst first, at the batch size that stands for the run. */
  private final List<Lead> leads;

  PeerLead(Results results) {
    this.grid = results.grid(Names.BATCH_COST).withRivals();
    this.batchSize =
        results.grid(Names.BATCH_COST).headline().map(s -> s.param(Names.BATCH_SIZE)).orElse("");
    this.vectors = "vector".equals(results.environment().get(Names.KERNEL));
    this.leads =
        grid.slices().stream()
            .filter(slice -> slice.param(Names.BATCH_SIZE).equals(batchSize))
            .flatMap(slice -> overFasterPeer(slice).stream())
            .sorted(Comparator.comparingDouble(lead -> lead.ratio.value()))
            .toList();
  }

  /** The range for an array on the run's own kernel, and what that needs. */
  Optional<String> headline() {
    String needs =
        vectors
            ? " That needs the times in a long[], " + VECTOR_OPTION + ", and a warmed-up JVM."
            : " That needs the times in a long[], and a warmed-up JVM.";
    String size = Text.number(Text.parse(batchSize));
    return range(slice -> slice.isDefault(Names.FORM) && slice.isDefault(Names.KERNEL))
        .map(range -> "At " + size + " a batch, " + range + needs);
  }

  Section section() {
    Section section = new Section("peers", "Against Flink and Jet");
    range(slice -> slice.param(Names.KERNEL).equals("scalar"))
        .ifPresent(range -> section.say("Without " + VECTOR_OPTION + ", " + range));
    range(slice -> slice.param(Names.FORM).startsWith("buffer"))
        .ifPresent(range -> section.say("On a direct buffer, " + range));
    range(slice -> slice.param(Names.FORM).equals("objects"))
        .ifPresent(range -> section.say("On a list of record objects, " + range));
    return section
        .show(
            Tables.matrix(
                "peer-lead",
                "How many times as fast exact is",
                grid,
                (slice, rival) ->
                    Names.isYardstick(rival)
                        ? slice.speedUp(Names.EXACT, rival)
                        : Optional.empty()))
        .introduce(
            "Below 1 the rival is faster. Jet judges each record by the records before it, as exact"
                + " does, but has no minAdvance. Flink does less: it judges a batch by the batches"
                + " before it. Each peer runs in the quicker of two plain Java loops, with and"
                + " without a branch on the verdict.");
  }

  private Optional<String> range(Predicate<Slice> wanted) {
    List<Lead> chosen = leads.stream().filter(lead -> wanted.test(lead.slice)).toList();
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    Lead worst = chosen.get(0);
    String worstText = worst.ratio.interval().text() + " times as fast as " + worst.peer;
    if (chosen.size() == 1) {
      return Optional.of("exact is " + worstText + " (" + setting(worst.slice) + ").");
    }
    long workloads =
        chosen.stream().map(lead -> lead.slice.param(Names.WORKLOAD)).distinct().count();
    return Optional.of(
        "exact is %s to %s times as fast as the faster peer, over %s of %s. The worst is %s: %s."
            .formatted(
                Text.number(worst.ratio.value()),
                Text.number(chosen.get(chosen.size() - 1).ratio.value()),
                Text.count(chosen.size(), "setting"),
                Text.count(workloads, "workload"),
                setting(worst.slice),
                worstText));
  }

  private static String setting(Slice slice) {
    return "%s%s, bound %s ms, minAdvance %s ms"
        .formatted(
            slice.param(Names.WORKLOAD),
            slice.isTrace() ? "" : ", " + Text.percent(slice.number(Names.LATE_RATE)) + " late",
            Text.number(slice.number("maxLateness")),
            Text.number(slice.number(Names.MIN_ADVANCE)));
  }

  private static Optional<Lead> overFasterPeer(Slice slice) {
    return Names.PEERS.stream()
        .flatMap(
            peer -> slice.speedUp(Names.EXACT, peer).map(r -> new Lead(slice, peer, r)).stream())
        .min(Comparator.comparingDouble(lead -> lead.ratio.value()));
  }
}
