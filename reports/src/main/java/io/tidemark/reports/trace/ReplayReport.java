package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TracePage.Section;
import io.tidemark.strategies.Strategies;
import io.tidemark.workloads.advise.Advice.FarFuture;
import io.tidemark.workloads.replay.Fidelity;
import io.tidemark.workloads.replay.ReplayOutcome;
import io.tidemark.workloads.replay.StrategyFidelity;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What {@code replay} says. */
public record ReplayReport(
    TraceSource source, ReplaySettings settings, ReplayOutcome outcome, List<FarFuture> farFuture)
    implements TraceReport {
  private static final int PARTITIONS_PRINTED = 20;
  private static final int PARTITIONS_ON_PAGE = 200;
  private static final String TERMS =
      "Extra late and missed late are the verdicts that differ from per-record's. A wrongly late"
          + " record was within maxLateness and judged late all the same. Lag is per-record's"
          + " watermark minus the strategy's, at each batch end.";

  @Override
  public void print(PrintWriter out) {
    out.println(Text.oneLine(source.name()) + ": " + settings.describe());
    answer().forEach(out::println);
    out.println();
    ReplayTables.fidelity(outcome.fidelity()).print(out);
    if (partitioned()) {
      Table table = ReplayTables.partitions(source, outcome, PARTITIONS_PRINTED);
      out.println();
      out.println(merge());
      out.println(table.title() + ":");
      table.print(out);
    }
  }

  @Override
  public String json() {
    return TraceJson.replay(source, settings, outcome, warnings());
  }

  @Override
  public List<String> warnings() {
    Fidelity found = outcome.fidelity();
    return TraceWarnings.of(
        source, found.records(), found.untimed(), found.outOfOrder(), farFuture);
  }

  @Override
  public void save(Path folder) throws IOException {
    List<Section> sections = new ArrayList<>();
    sections.add(
        new Section(
            "Watermarks",
            "A strategy's watermark moves when a batch ends."
                + (partitioned()
                    ? " Each line is the least over the partitions, and starts once all have a"
                        + " watermark. A record is late against its own partition's."
                    : "")
                + " A long trace is thinned evenly to about 2,000 records and as many late ones.",
            List.of(),
            new TimelineCharts(source, outcome).figures(),
            List.of()));
    sections.add(
        new Section(
            "Fidelity",
            TERMS,
            List.of(),
            List.of(),
            List.of(ReplayTables.fidelity(outcome.fidelity()))));
    if (partitioned()) {
      Table table = ReplayTables.partitions(source, outcome, PARTITIONS_ON_PAGE);
      sections.add(new Section("Partitions", merge(), List.of(), List.of(), List.of(table)));
    }
    new TracePage(
            "Replay of " + source.name(),
            settings.describe(),
            answer(),
            warnings(),
            sections,
            source.notes())
        .save(folder, "replay.json", json());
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
    Duration window = settings.window();
    if (window != null) {
      lines.add(
          "Dropped by tumbling windows of %s, which had already closed: %s."
              .formatted(
                  Spans.exact(window.toMillis()),
                  Spans.part(outcome.windowDropped().orElseThrow(), records)));
    }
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
    return lines;
  }

  private String merge() {
    int worst = ReplayTables.byHoldingBack(outcome).get(0);
    long merged = outcome.mergedWatermark();
    return "%s Partition '%s' held it back longest, for %s of %s time."
        .formatted(
            merged == NO_TIME
                ? "There is no merged watermark, as a partition never sent one."
                : "The merged watermark ends at " + Spans.instant(merged) + ".",
            Text.oneLine(source.partitionNames().get(worst)),
            Spans.rough((double) outcome.partitions().get(worst).heldBackMillis()),
            source.hasArrivals() ? "arrival" : "event");
  }
}
