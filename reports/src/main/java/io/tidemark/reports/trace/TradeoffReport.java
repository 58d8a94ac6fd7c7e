package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Obstacle;
import io.tidemark.advisor.Obstacles;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.tradeoff.Curves;
import io.tidemark.reports.tradeoff.LossChart;
import io.tidemark.reports.tradeoff.PointList;
import io.tidemark.reports.tradeoff.TradeoffWords;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code tradeoff} says. It belongs to one thread. */
public final class TradeoffReport extends CommandReport {
  /**
   * What it takes to repeat a run.
   *
   * @param trace null for a generated stream
   */
  public record Origin(String version, String command, RunResult.@Nullable Trace trace) {}

  private static final int FORMAT_VERSION = 1;

  private final String name;
  private final Job job;
  private final Curves curves;
  private final Origin origin;

  /** Takes the figures of a trace. */
  public TradeoffReport(Trace trace, Diagnosis diagnosis, Job job, Tradeoff found, Origin origin) {
    super("tradeoff", FORMAT_VERSION, trace, diagnosis);
    name = trace.name();
    this.job = job;
    this.origin = origin;
    curves = new Curves(List.of(found));
    Obstacles.unknownOrder(diagnosis, job).map(Obstacle::message).ifPresent(warnings::add);
    if (!trace.hasArrivals()) {
      warnings.add(
          "Without an --arrival-column the clock is the greatest event time, so delays leave out the network's, and clock-lag is a fixed bound.");
    }
  }

  /** Takes the figures of a workload, for each seed. */
  public TradeoffReport(String workload, Job job, List<Tradeoff> bySeed, Origin origin) {
    super("tradeoff", FORMAT_VERSION);
    name = workload;
    this.job = job;
    this.origin = origin;
    curves = new Curves(bySeed);
  }

  @Override
  void printFigures(PrintWriter out) {
    out.println(Text.oneLine(name) + ": " + describe());
    out.println(Text.oneLine(TradeoffWords.headline(curves)));
    Stream.of(TradeoffWords.scores("scores", curves), settings())
        .filter(table -> !table.rows().isEmpty())
        .forEach(table -> print(table, out));
  }

  @Override
  void fill(ObjectNode json) {
    PointList.fill(json.putArray("points"), curves);
    json.put("timedRecords", curves.records)
        .put("capMillis", curves.capMillis)
        .put("seeds", origin.trace == null ? Integer.valueOf(curves.seeds) : null)
        .setAll(MAPPER.<ObjectNode>valueToTree(origin));
    json.removeNulls();
  }

  @Override
  Page page() {
    Section repeat =
        new Section("repeat", "To repeat this")
            .say("Tidemark " + origin.version + ".")
            .quote(origin.command);
    if (origin.trace != null && origin.trace.sha256() != null) {
      repeat.say("The SHA-256 of the trace is " + origin.trace.sha256() + ".");
    }
    Section figures =
        new Section("scores", "Scores")
            .say(TradeoffWords.TERMS)
            .show(TradeoffWords.scores("scores", curves))
            .fold(settings())
            .fold(PointList.table(curves));
    return page(
        "Loss against delay on " + name,
        describe(),
        List.of(TradeoffWords.headline(curves)),
        LossChart.draw("", curves),
        List.of(figures, repeat));
  }

  private Table settings() {
    return TradeoffWords.settings("settings", curves, policy -> true);
  }

  private String describe() {
    return "%s; bounds up to %s%s"
        .formatted(
            EngineWords.operator(job),
            Durations.exact(curves.capMillis),
            curves.seeds > 1 ? "; means of " + curves.seeds + " seeds" : "");
  }
}
