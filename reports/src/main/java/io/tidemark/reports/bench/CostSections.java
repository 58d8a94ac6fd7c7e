package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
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

/** What a batch costs, along each axis of the grid. */
final class CostSections {
  private static final String NS_A_BATCH = "ns a batch";

  private CostSections() {}

  static Section cost(Results results) {
    Plots plots = new Plots(results);
    Grid grid = results.grid(Names.BATCH_COST);
    Grid sizes = grid.along(Names.BATCH_SIZE);
    Grid rates = grid.along(Names.LATE_RATE);
    Section section = new Section("cost", "Cost");
    section.show(
        bySize(plots, "Cost per batch", NS_A_BATCH, sizes, Plots::cost)
            .figure("cost-per-batch", Plots.shared(sizes) + "Lower is better."));
    section.show(
        bySize(plots, "Cost per record", "ns a record", sizes, Plots::costPerRecord)
            .figure(
                "cost-per-record",
                Plots.shared(sizes) + "It includes a share of the fixed cost of a batch."));
    if (rates.slices().size() > 1) {
      section.show(
          plots
              .across(
                  slice -> Text.percent(slice.number(Names.LATE_RATE)),
                  "late records",
                  "Cost against late rate",
                  NS_A_BATCH,
                  rates)
              .figure("cost-by-late-rate", Plots.shared(rates) + "Lower is better."));
    }
    return section
        .show(costModel(sizes))
        .show(Tables.percentiles(results.cells(), Cell::subject))
        .fold(Tables.matrix("cost", "Cost in ns a batch", grid, Slice::cost))
        .introduce(
            "per-record is the reference. flink and jet are those engines' own watermark classes."
                + " They only make watermarks, so a loop of Tidemark's compares each record"
                + " with their last one. floor only reads the batch and judges nothing.");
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
