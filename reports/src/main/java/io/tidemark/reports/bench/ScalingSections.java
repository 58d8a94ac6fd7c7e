package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.table.Table;
import java.util.function.Function;

/** The benchmarks beside the cost of a batch: mergers, the pipeline, threads and passes. */
final class ScalingSections {
  private ScalingSections() {}

  static Section mergers(Results results) {
    Plots plots = new Plots(results);
    Grid grid = results.grid(Names.MERGE).sortedBy("inputs");
    Section section = new Section("mergers", "Mergers");
    for (String order : grid.slices().stream().map(s -> s.param("order")).distinct().toList()) {
      Grid own = grid.where(slice -> slice.param("order").equals(order));
      String title = "Merging watermarks: " + order;
      Scale y = Scale.log("ns a watermark");
      LinePlot plot = plots.against("inputs", Scale.log("inputs"), title, y, own, Plots::cost);
      section.show(plot.figure("mergers-" + Text.fileName(order), "Lower is better."));
    }
    String title = "tournament is this many times as fast as each rival";
    return section
        .show(leads("merger-speed-up", title, grid, Names.TOURNAMENT))
        .show(Tables.losses("merger-losses", results, Names.TOURNAMENT))
        .fold(Tables.matrix("mergers", "Cost in ns a watermark", grid, Slice::cost))
        .introduce(
            "buffered is the reference. flink is Flink's StatusWatermarkValve, and jet is Jet's"
                + " WatermarkCoalescer.");
  }

  static Section pipeline(Results results) {
    Plots plots = new Plots(results);
    Grid grid = results.grid(Names.PIPELINE).sortedBy("workMicros");
    String axis = "µs of work a record";
    LinePlot cost =
        plots.across("workMicros", axis, "Through the coordinator", "ns for 1,000 records", grid);
    Function<Slice, String> work = slice -> slice.param("workMicros");
    String title = "Throughput gained over per-record";
    LinePlot gain =
        plots.across(work, axis, title, Scale.linear("%"), grid, ScalingSections::percentGained);
    return new Section("pipeline", "Pipeline")
        .show(cost.figure("pipeline", "Where the lines meet, the strategy no longer matters."))
        .show(gain.figure("pipeline-gain", "A bar that crosses 0 shows no gain."))
        .show(speedUps("pipeline-speed-up", "Throughput as a multiple of per-record's", grid))
        .fold(Tables.matrix("pipeline", "Cost in ns for 1,000 records", grid, Slice::cost));
  }

  static Section hardware(Results results) {
    Plots plots = new Plots(results);
    Grid contention = results.grid(Names.CONTENTION);
    Grid passes = results.grid(Names.PASSES).sortedBy(Names.BATCH_SIZE);
    String unit = "ns a batch, for each thread";
    LinePlot threads = plots.across("sharing", "managers", "One thread and two", unit, contention);
    String sharing =
        "Alone is one thread. Shared is two on one manager, and adjacent two on managers"
            + " that were allocated side by side.";
    LinePlot cache =
        plots.bySize("One pass and two", Scale.linear("ns a record"), passes, Plots::costPerRecord);
    return new Section("hardware", "Threads and caches")
        .show(threads.figure("contention", sharing))
        .show(
            cache.figure("passes", "If the cache matters, the gap grows once a batch outgrows it."))
        .show(speedUps("contention", "Times as fast as per-record", contention))
        .show(leads("passes", "Cost of two passes as a multiple of one", passes, "one"));
  }

  private static Table leads(String name, String title, Grid grid, String subject) {
    return Tables.matrix(name, title, grid, (slice, rival) -> slice.speedUp(subject, rival));
  }

  private static Table speedUps(String name, String title, Grid grid) {
    return Tables.matrix(name, title, grid, (slice, own) -> slice.speedUp(own, Names.REFERENCE));
  }

  private static Interval percentGained(Slice slice, Cell cell) {
    return slice
        .speedUp(cell.subject(), Names.REFERENCE)
        .map(ratio -> ratio.interval().map(r -> 100 * (r - 1)))
        .orElse(new Interval(Double.NaN, Double.NaN, Double.NaN));
  }
}
