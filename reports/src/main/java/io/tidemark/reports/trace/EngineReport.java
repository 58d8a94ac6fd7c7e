package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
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
            isOne()
                ? EngineWords.answer(predictions.get(0), trace)
                : List.of(EngineWords.compared(predictions, trace.timed())));
    EngineWords.assumed(trace, predictions).ifPresent(lines::add);
    return lines;
  }

  void print(PrintWriter out) {
    answer().forEach(out::println);
    if (isOne()) {
      openTables(OPEN_PRINTED).forEach(table -> TraceReport.print(table, out));
      return;
    }
    out.println();
    EngineTables.figures(predictions).print(out);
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
                    + (outcomes().get(0).job().windows() == null
                        ? "Each record behind the watermark is dropped."
                        : "A dropped record is in no window's result, and a partly dropped one misses some of its hopping windows. A window's delay runs from its end to the moment at which it closes. Each key's window counts on its own."))
            .show(EngineTables.figures(predictions));
    Section lag = new Section("lag", "Lag and drops over time");
    outcomes().forEach(outcome -> lag.show(EngineCharts.lag(outcome, trace)));
    lag.show(EngineCharts.delay(outcomes()))
        .introduce("A long trace is thinned evenly to about 2,000 records and as many drops.");
    Section open = new Section("open", "Open windows");
    openTables(OPEN_ON_PAGE / outcomes().size()).forEach(open::show);
    open.introduce(
        "The end of the file is not the end of the stream, so these have no final result yet.");
    return List.of(loss, lag, open);
  }

  Optional<String> uncounted() {
    List<String> uncounted =
        outcomes().stream()
            .filter(outcome -> outcome.windows().isEmpty() && outcome.job().windows() != null)
            .map(outcome -> outcome.job().engine().title())
            .toList();
    return uncounted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "In "
                + Text.list(uncounted)
                + " more windows were open at once than can be counted, so only the drops are"
                + " given. If a silent partition keeps them open, add --idle-timeout.");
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

  private List<Table> openTables(int most) {
    return outcomes().stream()
        .flatMap(
            outcome ->
                outcome
                    .windows()
                    .filter(
                        counts ->
                            counts.open() > 0 && !outcome.job().hasStuckTask(trace.partitions()))
                    .stream()
                    .map(c -> EngineTables.open(outcome.job().engine(), c, trace, most)))
        .toList();
  }
}
