package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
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
    results
        .grid(Names.BATCH_COST)
        .headline()
        .ifPresent(s -> section.show(tradeOff(results, s, tallies)));
    return section
        .fold(totals(tallies))
        .fold(everyReplay(results.fidelity()))
        .introduce(
            "Each stream is replayed through every strategy and compared with per-record. A record is misjudged if only one of the two calls it late. It is wrongly late if it was within maxLateness: that is a broken promise, and lost data under DROP.");
  }

  static Section bySize(Results results) {
    Section section = new Section("faults", "Misjudged records by batch size");
    List<List<StreamFidelity>> workloads = sizeSeries(results);
    workloads.stream()
        .limit(1)
        .forEach(
            first ->
                section.show(
                    faults(results, "missed-late", "Missed late", first, Judged::missedLate)));
    for (List<StreamFidelity> series : workloads) {
      String name = "wrongly-late-" + Text.fileName(series.get(0).workload());
      section.show(faults(results, name, "Wrongly late", series, Judged::wronglyLate));
    }
    return section;
  }

  static Section lag(Results results) {
    Section section = new Section("lag", "Watermark lag");
    for (List<StreamFidelity> series : sizeSeries(results).stream().limit(1).toList()) {
      section.show(meanLag(results, series));
    }
    List<ToDoubleFunction<Judged>> figures =
        List.of(
            Judged::lagMeanMillis,
            Judged::lagP99Millis,
            Judged::lagMaxMillis,
            Judged::detectionDelayMaxMillis);
    return section
        .show(
            new Table(
                "lag",
                "The value furthest from 0 on any stream, in ms",
                List.of("strategy", "mean lag", "p99 lag", "greatest lag", "detection delay"),
                Tally.of(results.fidelity()).stream()
                    .map(
                        t ->
                            Tables.row(
                                t.name(), figures.stream().map(f -> Text.number(t.worst(f)))))
                    .toList()))
        .introduce(
            "Lag is the reference's watermark minus this one's at each batch end, so below 0 it runs"
                + " ahead. The detection delay is the clock time until the watermark passes a late"
                + " record that was missed.");
  }

  private static Optional<Figure> meanLag(Results results, List<StreamFidelity> series) {
    SeriesStyles styles = Plots.styles(results);
    LinePlot plot =
        new LinePlot("Mean lag: " + series.get(0).workload(), Plots.BATCH_SIZE, Scale.linear("ms"));
    Tally.of(series).stream()
        .map(Tally::name)
        .forEach(
            s -> plot.add(s, styles.get(s), points(series, s, (stream, o) -> o.lagMeanMillis())));
    return plot.figure("lag", setting(series) + "Lines that coincide hide each other.");
  }

  private static Optional<Figure> tradeOff(Results results, Slice slice, List<Tally> tallies) {
    SeriesStyles styles = Plots.styles(results);
    // Powers of ten with a step for none before them: a few faults must not look like no fault.
    long most = tallies.stream().mapToLong(Tally::misjudged).max().orElse(0);
    List<String> steps = new ArrayList<>(List.of("0"));
    for (int power = 0; power <= Math.ceil(Math.log10((double) Math.max(1, most))); power++) {
      steps.add(ChartStyle.tick(Math.pow(10, power)));
    }
    LinePlot plot =
        new LinePlot(
            "Cost against misjudged records",
            Scale.steps("records misjudged", steps),
            Scale.log("ns a batch"));
    for (Tally tally : tallies) {
      double step = tally.misjudged() <= 0 ? 0 : 1 + Math.log10((double) tally.misjudged());
      slice
          .cost(tally.name())
          .map(cost -> Plots.point(step, cost.interval()))
          .ifPresent(point -> plot.add(tally.name(), styles.get(tally.name()), List.of(point)));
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
    SeriesStyles styles = Plots.styles(results);
    LinePlot plot =
        new LinePlot(
            title + ": " + series.get(0).workload(),
            Plots.BATCH_SIZE,
            Scale.linear("% of records"));
    List<Tally> tallies = Tally.of(series);
    List<String> clean = tallies.stream().filter(t -> t.sum(count) == 0).map(Tally::name).toList();
    for (Tally tally : tallies) {
      if (!clean.contains(tally.name())
          || tally.name().equals(Names.EXACT)
          || results.plugin(tally.name()).isPresent()
          || clean.size() == tallies.size()) {
        plot.add(
            tally.name(),
            styles.get(tally.name()),
            points(series, tally.name(), (stream, o) -> 100 * stream.share(count.applyAsLong(o))));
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
    return new Table(
        "fidelity",
        "Over all replays"
            + (tallies.stream().anyMatch(t -> t.name().equals(Names.FLINK))
                ? ". " + FLINK_NOTE
                : ""),
        List.of(
            "strategy",
            "records",
            "extra late",
            "missed late",
            "wrongly late",
            "misjudged",
            "replays",
            "with a fault"),
        tallies.stream()
            .map(
                tally ->
                    List.of(
                        tally.name(),
                        Text.count(tally.records()),
                        Text.count(tally.sum(Judged::extraLate)),
                        Text.count(tally.sum(Judged::missedLate)),
                        Text.count(tally.sum(Judged::wronglyLate)),
                        Text.percent(tally.misjudgedShare()),
                        Text.count(tally.outcomes().size()),
                        Text.count(tally.faultyStreams())))
            .toList());
  }

  private static Table everyReplay(List<StreamFidelity> replays) {
    List<List<String>> rows = new ArrayList<>();
    for (StreamFidelity stream : replays) {
      for (Judged o : stream.strategies()) {
        Stream<String> figures =
            DoubleStream.of(
                    o.updatesPerBatch(),
                    o.lagMeanMillis(),
                    (double) o.lagP99Millis(),
                    (double) o.lagMaxMillis())
                .mapToObj(Text::number);
        Stream<String> counts =
            Stream.of(stream.records(), o.late(), o.extraLate(), o.missedLate(), o.wronglyLate())
                .map(Text::count);
        rows.add(
            Tables.row(
                stream.label(), Tables.row(o.name(), Stream.concat(counts, figures)).stream()));
      }
    }
    return new Table(
        "replays",
        "Every replay",
        List.of(
            "stream",
            "strategy",
            "records",
            "late",
            "extra late",
            "missed late",
            "wrongly late",
            "updates a batch",
            "mean lag, ms",
            "p99 lag, ms",
            "greatest lag, ms"),
        rows);
  }
}
