package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.CostModel;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a batch costs, along each axis of the grid. */
final class CostSections {
  private static final String NS_A_BATCH = "ns a batch";

  private static final String NS_A_RECORD = "ns a record";

  private CostSections() {}

  /**
   * The charts that open the page. With the shortcuts in them, the lines could not be told apart.
   */
  static List<Figure> contenders(Results results) {
    return bySizeAndRate(
        results,
        name ->
            name.equals(Names.EXACT) || Names.isYardstick(name) || results.plugin(name).isPresent(),
        "Cost",
        "cost-per-record",
        "cost-by-late-rate");
  }

  static Section shortcuts(Results results) {
    return new Section("cost", "What does each strategy cost?")
        .show(
            bySizeAndRate(
                results,
                name ->
                    !Names.isYardstick(name)
                        && !results.isApproximate(name)
                        && results.plugin(name).isEmpty(),
                "The shortcuts",
                "shortcuts-per-record",
                "shortcuts-by-late-rate"))
        .introduce(
            "Each shortcut does less than the reference, per-record. floor only reads the batch and judges nothing.");
  }

  private static List<Figure> bySizeAndRate(
      Results results, Predicate<String> shown, String title, String sizeName, String rateName) {
    Plots plots = new Plots(results);
    Grid sizes = results.grid(Names.BATCH_COST).along(Names.BATCH_SIZE).only(shown);
    Grid rates =
        results
            .grid(Names.BATCH_COST)
            .along(Names.LATE_RATE)
            .only(shown)
            .where(slice -> !slice.isTrace());
    Optional<Figure> bySize =
        bySize(plots, title + " by batch size", NS_A_RECORD, sizes, Plots::costPerRecord)
            .figure(
                sizeName,
                Plots.shared(sizes)
                    + "Lower is better. The times are in a long[], and the JVM is warm"
                    + ("vector".equals(results.environment().get(Names.KERNEL))
                        ? " and has --add-modules jdk.incubator.vector."
                        : "."));
    Optional<Figure> byRate =
        plots
            .across(
                slice -> Text.percent(slice.number(Names.LATE_RATE)),
                "late records",
                title + " by late rate",
                Scale.log(NS_A_RECORD),
                rates,
                Plots::costPerRecord)
            .figure(rateName, Plots.shared(rates) + "Lower is better.");
    return Stream.concat(bySize.stream(), byRate.stream().filter(any -> rates.slices().size() > 1))
        .toList();
  }

  static Section peers(Results results) {
    return new Section("peers", "exact against Flink and Jet, in every setting")
        .show(
            Tables.matrix(
                "peer-lead",
                "How many times as fast exact is",
                results.grid(Names.BATCH_COST).withRivals(),
                (slice, rival) ->
                    slice.speedUp(Names.EXACT, rival).filter(any -> Names.isYardstick(rival))))
        .show(Tables.losses("losses", results, Names.EXACT))
        .introduce(
            "flink and jet are those engines' own classes. They only make watermarks, so the quicker of two plain loops compares each record with their last one. Jet judges each record by the records before it, as exact does, but has no minAdvance. Flink does less: it judges a batch by the batches before it.");
  }

  static Section details(Results results) {
    Grid grid = results.grid(Names.BATCH_COST);
    Grid sizes = grid.along(Names.BATCH_SIZE);
    return new Section("batch-cost", "The cost of a whole batch")
        .show(
            bySize(new Plots(results), "Cost per batch", NS_A_BATCH, sizes, Plots::cost)
                .figure("cost-per-batch", Plots.shared(sizes) + "Lower is better."))
        .show(Tables.matrix("cost", "Cost in ns a batch", grid, Slice::cost))
        .show(costModel(sizes))
        .show(Tables.percentiles(results.cells(), Cell::subject));
  }

  /** Workloads, record objects, the scalar kernel and other settings, against the usual ones. */
  static Section conditions(Results results) {
    Plots plots = new Plots(results);
    Grid grid = results.grid(Names.BATCH_COST);
    Grid workloads = grid.along(Names.WORKLOAD);
    Section section = new Section("conditions", "Other conditions");
    if (workloads.slices().size() > 1) {
      section.show(
          plots
              .across(
                  slice -> slice.param(Names.WORKLOAD),
                  "workload",
                  "Cost by workload",
                  NS_A_BATCH,
                  workloads)
              .figure("cost-by-workload", Plots.shared(workloads) + "Lower is better."));
    }
    return section.show(
        Tables.matrix(
            "conditions",
            "Cost as a multiple of that with a steady stream in a long[], the default kernel and"
                + " minAdvance 100",
            grid,
            (slice, subject) ->
                usual(grid, slice)
                    .flatMap(usual -> usual.cell(subject))
                    .flatMap(usual -> slice.cell(subject).map(cell -> cell.over(usual)))));
  }

  private static Optional<Slice> usual(Grid grid, Slice slice) {
    return grid.at(
            withDefaultsBut(Names.BATCH_SIZE, slice), Names.LATE_RATE, slice.param(Names.LATE_RATE))
        .filter(usual -> !usual.equals(slice));
  }

  private static Map<String, String> withDefaultsBut(String param, Slice slice) {
    Map<String, String> setting = new HashMap<>(Defaults.PARAMS);
    setting.put(param, slice.param(param));
    return setting;
  }

  private static LinePlot bySize(
      Plots plots, String title, String unit, Grid sizes, BiFunction<Slice, Cell, Interval> value) {
    return plots.against(Names.BATCH_SIZE, Plots.BATCH_SIZE, title, Scale.log(unit), sizes, value);
  }

  private static Table costModel(Grid sizes) {
    List<List<String>> rows = new ArrayList<>();
    for (String subject : sizes.subjects()) {
      Map<Double, List<Double>> forks = new TreeMap<>();
      for (Slice slice : sizes.slices()) {
        slice.cell(subject).ifPresent(c -> forks.put(slice.number(Names.BATCH_SIZE), c.forks()));
      }
      CostModel.fit(forks)
          .ifPresent(
              model ->
                  rows.add(
                      List.of(
                          subject,
                          model.perBatch().text(),
                          model.perRecord().text(),
                          Text.percent(model.worstMisfit()))));
    }
    return new Table(
        "cost-model",
        "Cost as a fixed part and a part for each record",
        List.of("strategy", "ns a batch", "ns a record", "worst misfit"),
        rows);
  }
}
