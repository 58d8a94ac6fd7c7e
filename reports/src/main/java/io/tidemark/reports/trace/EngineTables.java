package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.traces.Trace;
import java.util.List;
import java.util.function.ToLongFunction;

/** The tables of what engines do. */
final class EngineTables {
  private EngineTables() {}

  static Table figures(List<Prediction> predictions) {
    boolean windowed = predictions.get(0).live().job().windows() != null;
    int columns = windowed ? 9 : 3;
    return new Table(
        "engines",
        windowed ? "Records lost, and the delay of results" : "Records lost",
        List.of(
                "engine",
                "dropped",
                "catching up",
                "partly dropped",
                "delay p50, ms",
                "delay p99, ms",
                "windows closed",
                "windows open",
                "records waiting")
            .subList(0, columns),
        predictions.stream().map(each -> row(each).subList(0, columns)).toList());
  }

  static Table open(Engine engine, WindowCounts counts, Trace trace, int most) {
    List<Wait> shown = counts.waiting().stream().limit(most).toList();
    boolean all = shown.stream().mapToLong(wait -> wait.window().keys()).sum() == counts.open();
    return new Table(
        "open-" + engine.label(),
        (all ? "Windows" : "The first windows") + " that are still open in " + engine.title(),
        List.of("start", "end", "keys", "records", "waits for"),
        shown.stream()
            .map(
                wait ->
                    List.of(
                        Text.instant(wait.window().start()),
                        Text.instant(wait.window().end()),
                        Text.count(wait.window().keys()),
                        Text.count(wait.window().records()),
                        EngineWords.awaited(wait, trace)))
            .toList());
  }

  private static List<String> row(Prediction prediction) {
    Outcome outcome = prediction.live();
    return List.of(
        outcome.job().engine().label(),
        Text.count(outcome.dropped()),
        Text.count(prediction.catchUp().dropped()),
        Text.count(outcome.partlyDropped()),
        delay(outcome, 50),
        delay(outcome, 99),
        count(outcome, WindowCounts::closed),
        count(outcome, WindowCounts::open),
        count(outcome, WindowCounts::recordsWaiting));
  }

  private static String delay(Outcome outcome, int percentile) {
    return outcome.delayMillis(percentile).map(millis -> Text.count(millis)).orElse(Text.NONE);
  }

  private static String count(Outcome outcome, ToLongFunction<WindowCounts> which) {
    return outcome.windows().map(counts -> Text.count(which.applyAsLong(counts))).orElse(Text.NONE);
  }
}
