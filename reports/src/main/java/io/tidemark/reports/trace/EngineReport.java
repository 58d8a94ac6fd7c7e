package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The part of a replay's report that leads when records can be dropped: one engine's, or several.
 */
record EngineReport(Trace trace, List<Prediction> predictions) {

  private static final int OPEN_PRINTED = 5;
  private static final int OPEN_ON_PAGE = 40;

  String describe() {
    Job first = outcomes().get(0).job();
    return isOne()
        ? EngineWords.operator(first) + "; " + setUp(outcomes().get(0))
        : first.windows() == null ? "joins and deduplication" : EngineWords.operator(first);
  }

  List<String> answer() {
    List<String> lines =
        new ArrayList<>(
            isOne() ? EngineWords.answer(predictions.get(0), trace) : List.of(compared()));
    EngineWords.assumed(trace, predictions).ifPresent(lines::add);
    return lines;
  }

  void print(PrintWriter out) {
    answer().forEach(out::println);
    if (isOne()) {
      open(outcomes().get(0), OPEN_PRINTED).ifPresent(table -> CommandReport.print(table, out));
      return;
    }
    out.println();
    figures().print(out);
    for (Outcome outcome : outcomes()) {
      out.println();
      out.println(setUp(outcome) + ".");
      outcome.windows().ifPresent(counts -> out.println(EngineWords.stillOpen(counts, trace)));
    }
  }

  List<Section> sections() {
    Section loss =
        new Section("loss", "Loss and delay")
            .say(
                (isOne()
                        ? ""
                        : String.join(". ", outcomes().stream().map(this::setUp).toList()) + ". ")
                    + "Catching up is the same job started with the whole trace in the log, estimated from above; all else is for the live job. "
                    + (!isWindowed()
                        ? "Each record behind the watermark is dropped."
                        : "A dropped record is in no window's result, and a partly dropped one misses some of its hopping windows. A window's delay runs from its end to the moment at which it closes. Each key's window counts on its own."))
            .show(figures());
    Section lag = new Section("lag", "Lag and drops over time");
    outcomes().forEach(outcome -> lag.show(TimeCharts.lag(outcome, trace)));
    lag.show(TimeCharts.delay(outcomes()))
        .introduce("A long trace is thinned evenly to about 2,000 records and as many drops.");
    Section open = new Section("open", "Open windows");
    outcomes().forEach(each -> open(each, OPEN_ON_PAGE / predictions.size()).ifPresent(open::show));
    open.introduce(
        "The end of the file is not the end of the stream, so these have no final result yet.");
    return List.of(loss, lag, open);
  }

  void warn(List<String> warnings) {
    if (!isOne() && predictions.size() < Engine.values().length && isWindowed()) {
      warnings.add("Kafka Streams is left out, since its joins are not modelled.");
    }
    List<String> uncounted =
        outcomes().stream()
            .filter(outcome -> outcome.windows().isEmpty())
            .map(outcome -> outcome.job().engine().title())
            .toList();
    if (isWindowed() && !uncounted.isEmpty()) {
      warnings.add(
          "In %s more windows were open at once than can be counted, so only the drops are given. If a silent partition keeps them open, add --idle-timeout."
              .formatted(Text.list(uncounted)));
    }
  }

  private boolean isWindowed() {
    return outcomes().get(0).job().windows() != null;
  }

  private List<Outcome> outcomes() {
    return predictions.stream().map(Prediction::live).toList();
  }

  private boolean isOne() {
    return outcomes().size() == 1;
  }

  private String setUp(Outcome outcome) {
    return outcome.job().engine().title() + " with " + EngineWords.settings(outcome.job());
  }

  private Table figures() {
    Columns<Prediction> columns =
        new Columns<Prediction>()
            .text("engine", row -> row.live().job().engine().label())
            .count("dropped", row -> row.live().dropped())
            .count("catching up", row -> row.catchUp().dropped());
    if (!isWindowed()) {
      return columns.table("engines", "Records lost", predictions.stream());
    }
    return columns
        .count("partly dropped", row -> row.live().partlyDropped())
        .delays(row -> ResultDelay.of(row.live()))
        .countIfKnown("windows closed", row -> row.live().windows().map(WindowCounts::closed))
        .countIfKnown("windows open", row -> row.live().windows().map(WindowCounts::open))
        .countIfKnown(
            "records waiting", row -> row.live().windows().map(WindowCounts::recordsWaiting))
        .table("engines", "Records lost, and the delay of results", predictions.stream());
  }

  private Optional<Table> open(Outcome outcome, int most) {
    WindowCounts counts = outcome.windows().orElse(null);
    if (counts == null || counts.open() == 0 || outcome.job().hasStuckTask(trace.partitions())) {
      return Optional.empty();
    }
    Engine engine = outcome.job().engine();
    List<Wait> shown = counts.waiting().stream().limit(most).toList();
    boolean all = shown.stream().mapToLong(wait -> wait.window().keys()).sum() == counts.open();
    String title =
        (all ? "Windows" : "The first windows") + " that are still open in " + engine.title();
    return Optional.of(
        new Columns<Wait>()
            .text("start", wait -> Text.instant(wait.window().start()))
            .text("end", wait -> Text.instant(wait.window().end()))
            .count("keys", wait -> wait.window().keys())
            .count("records", wait -> wait.window().records())
            .text("waits for", wait -> EngineWords.awaited(wait, trace))
            .table("open-" + engine.label(), title, shown.stream()));
  }

  /** The engines' losses in one line. */
  private String compared() {
    List<String> each = new ArrayList<>();
    for (Prediction one : predictions) {
      String dropped =
          Text.count(one.live().dropped()) + " / " + Text.count(one.catchUp().dropped());
      each.add(one.live().job().engine().title() + " " + dropped);
    }
    return "Dropped live / catching up, of %s: %s."
        .formatted(Text.count(trace.timed(), "timed record"), Text.list(each));
  }
}
