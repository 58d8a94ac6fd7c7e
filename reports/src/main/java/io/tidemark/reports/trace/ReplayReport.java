package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.StrategyProvider;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TracePage.Section;
import io.tidemark.strategies.Strategies;
import io.tidemark.workloads.diagnose.Cause;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.freshness.Freshness;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.Fidelity;
import io.tidemark.workloads.replay.RecordOrder;
import io.tidemark.workloads.replay.ReplayOutcome;
import io.tidemark.workloads.replay.StrategyFidelity;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code replay} says. With windows, the engines' figures come before the strategies'.
 *
 * @param engines the outcome's merged watermark is that of the first, if there is one
 * @param plugins those of the outcome's strategies that are not built in
 * @param freshness late records against lag, if that was measured
 */
public record ReplayReport(
    TraceSource source,
    ReplaySettings settings,
    ReplayOutcome outcome,
    List<EngineOutcome> engines,
    List<? extends StrategyProvider> plugins,
    @Nullable Freshness freshness)
    implements TraceReport {
  private static final int PARTITIONS_PRINTED = 20;
  private static final int PARTITIONS_ON_PAGE = 200;
  private static final String TERMS =
      "Extra late and missed late are the verdicts that differ from per-record's. A wrongly late"
          + " record was within maxLateness and judged late all the same. Lag is per-record's"
          + " watermark minus the strategy's, at each batch end.";

  @Override
  public void print(PrintWriter out) {
    CauseViews.print(out, source);
    out.println(Text.oneLine(source.name()) + ": " + describe());
    lead()
        .ifPresent(
            lead -> {
              lead.print(out);
              out.println();
              out.println(strategiesAt());
            });
    answer().forEach(out::println);
    out.println();
    ReplayTables.fidelity(outcome.fidelity()).print(out);
    weighed().ifPresent(part -> part.print(out));
    if (partitioned()) {
      Table table = ReplayTables.partitions(source, outcome, merges(), PARTITIONS_PRINTED);
      out.println();
      out.println(merge());
      out.println(table.title() + ":");
      table.print(out);
    }
  }

  @Override
  public String json() {
    return TraceJson.replay(this);
  }

  @Override
  public List<Cause> causes() {
    return source.diagnosis().causes();
  }

  @Override
  public List<String> warnings() {
    Fidelity found = outcome.fidelity();
    List<String> warnings =
        new ArrayList<>(
            TraceWarnings.of(source, found.records(), found.untimed(), found.outOfOrder()));
    if (settings.order() == RecordOrder.ARRIVAL && !partitioned()) {
      warnings.add(
          "--order arrival changed nothing: it merges partitions, and keeps each one's own order."
              + " Add --partition-column.");
    }
    lead().map(EngineReport::warnings).ifPresent(warnings::addAll);
    return warnings;
  }

  @Override
  public void save(Path folder) throws IOException {
    Optional<EngineReport> lead = lead();
    List<Section> sections = new ArrayList<>(lead.map(EngineReport::sections).orElse(List.of()));
    weighed().map(FreshnessReport::section).ifPresent(sections::add);
    sections.add(
        new Section(
            lead.isEmpty() ? "Watermarks" : "The strategies' watermarks",
            "A strategy's watermark moves when a batch ends."
                + (partitioned()
                    ? " Each line is the least over the partitions, and starts once all have a"
                        + " watermark; none goes idle here. A record is late against its own partition's."
                    : "")
                + " A long trace is thinned evenly to about 2,000 records and as many late ones.",
            List.of(),
            new TimelineCharts(source, outcome).figures(),
            List.of()));
    sections.add(
        new Section(
            "Fidelity",
            (lead.isEmpty() ? "" : strategiesAt() + " " + String.join(" ", answer()) + " ") + TERMS,
            List.of(),
            List.of(),
            List.of(ReplayTables.fidelity(outcome.fidelity()))));
    if (partitioned()) {
      Table table = ReplayTables.partitions(source, outcome, merges(), PARTITIONS_ON_PAGE);
      sections.add(new Section("Partitions", merge(), List.of(), List.of(), List.of(table)));
    }
    List<String> answer = new ArrayList<>(lead.map(EngineReport::answer).orElseGet(this::answer));
    weighed().map(FreshnessReport::answer).ifPresent(answer::addAll);
    new TracePage(
            "Replay of " + source.name(),
            describe(),
            answer,
            warnings(),
            sections,
            source.notes(),
            causes())
        .save(folder, "replay.json", json());
  }

  /** The engines that ran with windows: all or none. */
  List<EngineOutcome> windowed() {
    return lead().isPresent() ? engines : List.of();
  }

  Optional<FreshnessReport> weighed() {
    return Optional.ofNullable(freshness).map(found -> new FreshnessReport(found, settings));
  }

  private Optional<EngineReport> lead() {
    return merging()
        .map(EngineSettings::windows)
        .map(w -> new EngineReport(source, settings, w, engines, outcome.fidelity().records()));
  }

  /** The job whose watermark the outcome shows, unless that is the reference's. */
  Optional<EngineSettings> merging() {
    return engines.stream().findFirst().map(EngineOutcome::settings);
  }

  /** Only an engine that waits for its slowest partition needs an idle timeout. */
  private boolean merges() {
    return merging().map(job -> job.engine().has(Feature.IDLE_TIMEOUT)).orElse(true);
  }

  private String describe() {
    String idleness =
        merging().map(job -> ", idle after " + Spans.exact(job.idleTimeoutMillis())).orElse("");
    return lead()
        .map(EngineReport::describe)
        .orElse(settings.describe() + idleness + settings.describeOrder());
  }

  private String strategiesAt() {
    return "Tidemark's strategies, at " + settings.describe() + ":";
  }

  private boolean partitioned() {
    return !source.partitionNames().isEmpty();
  }

  private List<String> answer() {
    Fidelity found = outcome.fidelity();
    long records = found.records();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Late under per-record: %s of %s records."
            .formatted(
                Spans.part(found.strategy(Strategies.PER_RECORD).late(), records),
                Text.count(records)));
    lines.add(
        "Out of order: %s, by at most %s. Without a time: %s."
                .formatted(
                    Spans.part(found.outOfOrder(), records),
                    Spans.both(found.maxDisorderMillis()),
                    Text.count(found.untimed()))
            + (settings.config().maxFutureSkew().isPresent()
                ? " Set aside as future: " + Text.count(found.future()) + "."
                : ""));
    List<String> faithful =
        found.strategies().stream()
            .filter(strategy -> strategy.extraLate() + strategy.missedLate() == 0)
            .map(StrategyFidelity::name)
            .filter(name -> !name.equals(Strategies.PER_RECORD))
            .toList();
    lines.add(
        "Same verdicts as per-record: "
            + (faithful.isEmpty() ? "none" : Text.list(faithful))
            + ".");
    plugins.stream()
        .filter(plugin -> !faithful.contains(plugin.name()))
        .map(this::differs)
        .forEach(lines::add);
    return lines;
  }

  private String differs(StrategyProvider plugin) {
    StrategyFidelity found = outcome.fidelity().strategy(plugin.name());
    return "The plug-in '%s' differs from per-record in %s, %s."
        .formatted(
            plugin.name(),
            Text.count(found.extraLate() + found.missedLate(), "verdict"),
            plugin.isApproximate()
                ? "being approximate by design"
                : "although it does not say that it is approximate");
  }

  private String merge() {
    String whose = merging().map(job -> "In " + job.engine().title() + " ").orElse("");
    if (!merges()) {
      return whose + "no partition waits for another.";
    }
    int worst = ReplayTables.byHoldingBack(outcome).get(0);
    long merged = outcome.mergedWatermark();
    return "%s Partition '%s' held it back longest, for %s of %s time."
        .formatted(
            merged == NO_TIME
                ? "There is no merged watermark yet."
                : (whose.isEmpty() ? "The" : whose + "the")
                    + " merged watermark ends at "
                    + Spans.instant(merged)
                    + ".",
            source.partitionName(worst),
            Spans.rough((double) outcome.partitions().get(worst).heldBackMillis()),
            source.hasArrivals() ? "arrival" : "event");
  }
}
