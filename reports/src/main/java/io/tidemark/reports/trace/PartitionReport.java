package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.HeldBack;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.Fidelity.Partition;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of a replay's report that tells the partitions apart.
 *
 * @param merged the run whose merged watermark is shown
 * @param namesEngine whether the user asked about that run's engine
 */
record PartitionReport(Trace trace, Fidelity fidelity, Outcome merged, boolean namesEngine) {
  private static final int PRINTED = 20;
  private static final int ON_PAGE = 200;

  void print(PrintWriter out) {
    out.print(merge());
    CommandReport.print(table(PRINTED), out);
  }

  Section section() {
    return new Section("partitions", "Partitions").say(merge()).show(table(ON_PAGE));
  }

  void fill(ObjectNode json) {
    for (int id = 0; id < trace.partitionNames().size(); id++) {
      ObjectNode row = json.withArray("partitions").addObject().put("name", name(id));
      row.setAll(CommandReport.MAPPER.<ObjectNode>valueToTree(fidelity.partitions().get(id)));
      row.put("heldBackMillis", held(id).millis()).put("heldBackRecords", held(id).records());
    }
  }

  private Table table(int most) {
    List<Partition> all = fidelity.partitions();
    Columns<Integer> columns =
        Columns.<Integer>named("partition", id -> name(id).isEmpty() ? "(empty)" : name(id))
            .count("records", id -> all.get(id).records())
            .count("out of order", id -> all.get(id).outOfOrder())
            .count("max disorder, ms", id -> all.get(id).maxDisorderMillis())
            .count("late", id -> all.get(id).late());
    if (merges()) {
      columns.text("held back for", id -> Durations.rough((double) held(id).millis()));
      columns.count("held back, records", id -> held(id).records());
    }
    String chosen = merges() ? "that held back longest" : "that came first";
    String title =
        all.size() <= most
            ? "Partitions, with the records that per-record finds late"
            : "The %s of %s partitions %s; the JSON has all"
                .formatted(most, Text.count(all.size()), chosen);
    return columns.table("partitions", title, byHoldingBack().limit(most));
  }

  private String merge() {
    String whose = !namesEngine ? "" : "In " + merged.job().engine().title() + " ";
    if (!merges()) {
      return whose + "no partition waits for another.";
    }
    int worst = byHoldingBack().findFirst().orElseThrow();

    String end = (namesEngine ? whose + "the" : "The") + " merged watermark ends at ";
    String state =
        merged.watermark() == NO_TIME
            ? "There is no merged watermark yet"
            : end + Text.instant(merged.watermark());
    String time = Durations.rough((double) held(worst).millis());
    return "%s. Partition '%s' held it back longest, for %s of %s time."
        .formatted(
            state, Text.oneLine(name(worst)), time, trace.hasArrivals() ? "arrival" : "event");
  }

  /** Whether the watermark waits for anything. */
  private boolean merges() {
    return merged.job().engine().has(Feature.IDLE_TIMEOUT) || trace.hasSeveralInputs();
  }

  /** Partition numbers, the one that held the merged watermark back longest first. */
  private Stream<Integer> byHoldingBack() {
    Comparator<HeldBack> longest =
        Comparator.comparingLong(HeldBack::millis).thenComparingLong(HeldBack::records).reversed();
    return IntStream.range(0, trace.partitions())
        .boxed()
        .sorted(Comparator.comparing(this::held, longest));
  }

  private HeldBack held(int id) {
    return merged.heldBack().get(id);
  }

  private String name(int id) {
    return trace.partitionNames().get(id);
  }
}
