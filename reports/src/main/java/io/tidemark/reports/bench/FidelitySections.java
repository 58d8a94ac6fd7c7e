package io.tidemark.reports.bench;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.tradeoff.Curves;
import io.tidemark.reports.tradeoff.LossChart;
import io.tidemark.reports.tradeoff.TradeoffWords;
import io.tidemark.simulator.tradeoff.Tradeoff;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What each strategy's saving costs in verdicts and in the watermark's progress. */
final class FidelitySections {
  /** Stands beside each table that counts Flink's faults. */
  static final String FLINK_NOTE =
      "Flink's misjudged records come from its emitting a watermark only once a batch";

  private FidelitySections() {}

  static Section verdicts(Results results) {
    List<Tally> tallies = Tally.of(results.fidelity());
    Section section = new Section("fidelity", "Which records does each get wrong?");
    Optional<Slice> headline = results.grid(Names.BATCH_COST).headline();
    section.show(headline.flatMap(slice -> tradeOff(results, slice, tallies)));
    return section
        .fold(totals(tallies))
        .fold(everyReplay(results.fidelity()))
        .introduce(
            "Each stream is replayed through every strategy and compared with per-record. A record is misjudged if only one of the two calls it late. It is wrongly late if it was within maxLateness: that is a broken promise, and lost data under DROP.");
  }

  static Section bySize(Results results) {
    Section section = new Section("faults", "Misjudged records by batch size");
    List<List<StreamFidelity>> workloads = sizeSeries(results);
    if (!workloads.isEmpty()) {
      section.show(
          faults(results, "missed-late", "Missed late", workloads.get(0), Judged::missedLate));
    }
    for (List<StreamFidelity> series : workloads) {
      String name = "wrongly-late-" + Text.fileName(series.get(0).workload());
      section.show(faults(results, name, "Wrongly late", series, Judged::wronglyLate));
    }
    return section;
  }

  static Section lag(Results results) {
    Table table =
        new Columns<Tally>()
            .text("strategy", Tally::name)
            .number("mean lag", tally -> tally.worst(Judged::lagMeanMillis))
            .number("p99 lag", tally -> tally.worst(Judged::lagP99Millis))
            .number("greatest lag", tally -> tally.worst(Judged::lagMaxMillis))
            .number("detection delay", tally -> tally.worst(Judged::detectionDelayMaxMillis))
            .table(
                "lag",
                "The value furthest from 0 on any stream, in ms",
                Tally.of(results.fidelity()).stream());
    return new Section("lag", "Watermark lag")
        .show(sizeSeries(results).stream().findFirst().flatMap(first -> meanLag(results, first)))
        .show(table)
        .introduce(
            "Lag is the reference's watermark minus this one's at each batch end, so below 0 it runs"
                + " ahead. The detection delay is the clock time until the watermark passes a late"
                + " record that was missed.");
  }

  private static Optional<Figure> meanLag(Results results, List<StreamFidelity> series) {
    Plots plots = new Plots(results);
    LinePlot plot =
        new LinePlot("Mean lag: " + series.get(0).workload(), Plots.BATCH_SIZE, Scale.linear("ms"));
    for (Tally tally : Tally.of(series)) {
      plots.add(plot, tally.name(), points(series, tally.name(), (s, o) -> o.lagMeanMillis()));
    }
    return plot.figure("lag", setting(series) + "Lines that coincide hide each other.");
  }

  private static Optional<Figure> tradeOff(Results results, Slice slice, List<Tally> tallies) {
    Plots plots = new Plots(results);
    // Powers of ten with a step for none before them: a few faults must not look like no fault.
    long most = tallies.stream().mapToLong(Tally::misjudged).max().orElse(0);
    List<String> steps = new ArrayList<>(List.of("0"));
    for (int power = 0; power <= Math.ceil(Math.log10((double) Math.max(1, most))); power++) {
      steps.add(ChartStyle.tick(Math.pow(10, power)));
    }
    Scale x = Scale.steps("records misjudged", steps);
    LinePlot plot = new LinePlot("Cost against misjudged records", x, Scale.log("ns a batch"));
    for (Tally tally : tallies) {
      double step = tally.misjudged() <= 0 ? 0 : 1 + Math.log10((double) tally.misjudged());
      Optional<LinePlot.Point> point =
          slice.cost(tally.name()).map(cost -> Plots.point(step, cost.interval()));
      plots.add(plot, tally.name(), point.stream().toList());
    }
    return plot.figure(
        "cost-against-misjudged",
        "Cost at " + slice.label() + ", and faults over all replays. The lower left is best.");
  }

  /**
   * Lines that stay on 0 would hide each other, so the caption names them, and only exact and the
   * plug-ins are drawn.
   */
  private static Optional<Figure> faults(
      Results results,
      String name,
      String title,
      List<StreamFidelity> series,
      ToLongFunction<Judged> count) {
    Plots plots = new Plots(results);
    String heading = title + ": " + series.get(0).workload();
    LinePlot plot = new LinePlot(heading, Plots.BATCH_SIZE, Scale.linear("% of records"));
    List<Tally> tallies = Tally.of(series);
    List<String> clean = tallies.stream().filter(t -> t.sum(count) == 0).map(Tally::name).toList();
    boolean allClean = clean.size() == tallies.size();
    for (String own : tallies.stream().map(Tally::name).toList()) {
      if (allClean || !clean.contains(own) || results.isExactOrPlugin(own)) {
        plots.add(plot, own, points(series, own, (s, o) -> 100 * s.share(count.applyAsLong(o))));
      }
    }
    String none = clean.isEmpty() ? "" : "None under " + Text.list(clean) + ".";
    return plot.figure(name, setting(series) + none);
  }

  private static List<LinePlot.Point> points(
      List<StreamFidelity> series, String strategy, BiFunction<StreamFidelity, Judged, Double> y) {
    return series.stream()
        .flatMap(
            stream ->
                stream.outcome(strategy).stream()
                    .map(o -> new LinePlot.Point((double) stream.batchSize(), y.apply(stream, o))))
        .toList();
  }

  /** For each workload, the streams of the late rate that has the most batch sizes. */
  private static List<List<StreamFidelity>> sizeSeries(Results results) {
    Map<String, Map<Double, List<StreamFidelity>>> streams = new LinkedHashMap<>();
    for (StreamFidelity stream : results.fidelity()) {
      streams
          .computeIfAbsent(stream.workload(), workload -> new TreeMap<>())
          .computeIfAbsent(stream.lateRate(), rate -> new ArrayList<>())
          .add(stream);
    }
    return streams.values().stream()
        .map(byRate -> Collections.max(byRate.values(), Comparator.comparingInt(List::size)))
        .toList();
  }

  private static String setting(List<StreamFidelity> series) {
    StreamFidelity first = series.get(0);
    return first.workload().equals(Names.TRACE)
        ? "On the recording. "
        : "At " + Text.percent(first.lateRate()) + " late. ";
  }

  private static Table totals(List<Tally> tallies) {
    boolean flink = tallies.stream().anyMatch(tally -> tally.name().equals(Names.FLINK));
    return new Columns<Tally>()
        .text("strategy", Tally::name)
        .count("records", Tally::records)
        .count("extra late", tally -> tally.sum(Judged::extraLate))
        .count("missed late", tally -> tally.sum(Judged::missedLate))
        .count("wrongly late", tally -> tally.sum(Judged::wronglyLate))
        .text("misjudged", tally -> Text.percent(tally.share(Judged::misjudged)))
        .count("replays", tally -> tally.outcomes().size())
        .count("with a fault", Tally::faultyStreams)
        .table("fidelity", "Over all replays" + (flink ? ". " + FLINK_NOTE : ""), tallies.stream());
  }

  private static Table everyReplay(List<StreamFidelity> replays) {
    record Row(StreamFidelity stream, Judged judged) {}
    Stream<Row> rows =
        replays.stream().flatMap(s -> s.strategies().stream().map(each -> new Row(s, each)));
    return new Columns<Row>()
        .text("stream", row -> row.stream.label())
        .text("strategy", row -> row.judged.name())
        .count("records", row -> row.stream.records())
        .count("late", row -> row.judged.late())
        .count("extra late", row -> row.judged.extraLate())
        .count("missed late", row -> row.judged.missedLate())
        .count("wrongly late", row -> row.judged.wronglyLate())
        .number("updates a batch", row -> row.judged.updatesPerBatch())
        .number("mean lag, ms", row -> row.judged.lagMeanMillis())
        .number("p99 lag, ms", row -> (double) row.judged.lagP99Millis())
        .number("greatest lag, ms", row -> (double) row.judged.lagMaxMillis())
        .table("replays", "Every replay", rows);
  }

  /** The policies of other rules, by loss against delay. */
  static Section policies(Results results) {
    Map<String, List<Tradeoff>> byWorkload = new LinkedHashMap<>();
    for (StreamTradeoff seed : results.tradeoffs()) {
      byWorkload.computeIfAbsent(seed.workload(), name -> new ArrayList<>()).add(seed.figures());
    }
    Section section = new Section("tradeoff", "Which policy loses least for its delay?");
    Section scores = new Section("scores", "Scores and settings");
    byWorkload.forEach(
        (workload, seeds) -> {
          Curves curves = new Curves(seeds);
          String file = Text.fileName(workload);
          section.show(LossChart.draw(workload, curves));
          scores
              .say(workload + ": " + TradeoffWords.headline(curves))
              .fold(TradeoffWords.scores("scores-" + file, curves).on(workload))
              .fold(
                  TradeoffWords.settings("settings-" + file, curves, policy -> true).on(workload));
        });
    return section
        .fold(scores.introduce(TradeoffWords.TERMS))
        .introduce(
            "A policy chooses where the watermark stands, and so trades records for earlier results. Generated streams have windows of %s."
                .formatted(Durations.exact(StreamTradeoff.WINDOW_MILLIS)));
  }
}
