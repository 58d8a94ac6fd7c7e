package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.HeatMap;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.CostModel;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a batch costs along each axis of the grid, in time, bytes and operations. */
final class CostSections {

  private record Entry(int column, int row, Measure ratio) {}

  private CostSections() {}

  /**
   * The charts that open the page. With the shortcuts in them, the lines could not be told apart.
   */
  static List<Figure> contenders(Results results) {
    Predicate<String> shown = name -> results.isExactOrPlugin(name) || Names.isYardstick(name);
    return bySizeAndRate(results, shown, "Cost", "cost");
  }

  static Section shortcuts(Results results) {
    Predicate<String> shown =
        name ->
            !Names.isYardstick(name)
                && !results.isApproximate(name)
                && results.plugin(name).isEmpty();
    return new Section("cost", "What does each strategy cost?")
        .show(bySizeAndRate(results, shown, "The shortcuts", "shortcuts"))
        .introduce(
            "Each shortcut does less than the reference, per-record. floor only reads the batch and judges nothing.");
  }

  private static List<Figure> bySizeAndRate(
      Results results, Predicate<String> shown, String title, String stem) {
    Plots plots = new Plots(results);
    Grid grid = results.grid(Names.BATCH_COST);
    Grid sizes = grid.along(Names.BATCH_SIZE).only(shown);
    Grid rates = grid.along(Names.LATE_RATE).only(shown).where(slice -> !slice.isTrace());
    Scale y = Scale.log("ns a record");
    boolean vector = "vector".equals(results.environment().get(Names.KERNEL));
    String caption =
        "Lower is better. The times are in a long[], and the JVM is warm"
            + (vector ? " and has --add-modules jdk.incubator.vector." : ".");
    Optional<Figure> bySize =
        plots
            .bySize(title + " by batch size", y, sizes, Plots::costPerRecord)
            .figure(stem + "-per-record", Plots.shared(sizes) + caption);
    Function<Slice, String> rate = slice -> Text.percent(slice.number(Names.LATE_RATE));
    Optional<Figure> byRate =
        plots
            .across(rate, "late records", title + " by late rate", y, rates, Plots::costPerRecord)
            .figure(stem + "-by-late-rate", Plots.shared(rates) + "Lower is better.")
            .filter(any -> rates.slices().size() > 1);
    return Stream.concat(bySize.stream(), byRate.stream()).toList();
  }

  static Section peers(Results results) {
    Grid grid = results.grid(Names.BATCH_COST).withRivals();
    BiFunction<Slice, String, Optional<Measure>> lead =
        (slice, rival) -> slice.speedUp(Names.EXACT, rival).filter(any -> Names.isYardstick(rival));
    Grid workloads = results.grid(Names.BATCH_COST).along(Names.WORKLOAD);
    Optional<Figure> byWorkload =
        new Plots(results)
            .across(Names.WORKLOAD, "workload", "Cost by workload", "ns a batch", workloads)
            .figure("cost-by-workload", Plots.shared(workloads) + "Lower is better.")
            .filter(any -> workloads.slices().size() > 1);
    return new Section("peers", "exact against Flink and Jet, in every setting")
        .show(byWorkload)
        .show(Tables.matrix("peer-lead", "How many times as fast exact is", grid, lead))
        .show(Tables.losses("losses", results, Names.EXACT))
        .introduce(
            "flink and jet are those engines' own classes. They only make watermarks, so the quicker of two plain loops compares each record with their last one. Jet judges each record by the records before it, as exact does, but has no minAdvance. Flink does less: it judges a batch by the batches before it.");
  }

  static Section details(Results results) {
    Grid grid = results.grid(Names.BATCH_COST);
    Grid sizes = grid.along(Names.BATCH_SIZE);
    LinePlot plot =
        new Plots(results).bySize("Cost per batch", Scale.log("ns a batch"), sizes, Plots::cost);
    return new Section("batch-cost", "The cost of a whole batch")
        .show(plot.figure("cost-per-batch", Plots.shared(sizes) + "Lower is better."))
        .show(Tables.matrix("cost", "Cost in ns a batch", grid, Slice::cost))
        .show(costModel(sizes))
        .show(Tables.percentiles(results.cells(), Cell::subject));
  }

  private static Table costModel(Grid sizes) {
    Map<String, CostModel> models = new LinkedHashMap<>();
    for (String subject : sizes.subjects()) {
      Map<Double, List<Double>> forks = new TreeMap<>();
      for (Slice slice : sizes.slices()) {
        slice.cell(subject).ifPresent(c -> forks.put(slice.number(Names.BATCH_SIZE), c.forks()));
      }
      CostModel.fit(forks).ifPresent(model -> models.put(subject, model));
    }
    return new Columns<Map.Entry<String, CostModel>>()
        .text("strategy", Map.Entry::getKey)
        .text("ns a batch", fit -> fit.getValue().perBatch().text())
        .text("ns a record", fit -> fit.getValue().perRecord().text())
        .text("worst misfit", fit -> Text.percent(fit.getValue().worstMisfit()))
        .table(
            "cost-model",
            "Cost as a fixed part and a part for each record",
            models.entrySet().stream());
  }

  /** Every strategy against the reference, in every setting. */
  static Section speedUps(Results results) {
    Grid all = results.grid(Names.BATCH_COST).withRivals();
    Grid grid = all.where(s -> s.cell(Names.REFERENCE).isPresent() && s.cells().size() > 1);
    List<String> subjects =
        grid.subjects().stream().filter(s -> !s.equals(Names.REFERENCE)).toList();
    List<Entry> entries = new ArrayList<>();
    for (int row = 0; row < grid.slices().size(); row++) {
      for (int column = 0; column < subjects.size(); column++) {
        Optional<Measure> ratio = speedUp(grid.slices().get(row), subjects.get(column));
        if (ratio.isPresent()) {
          entries.add(new Entry(column, row, ratio.get()));
        }
      }
    }
    double[] pValues = Significance.adjusted(entries.stream().map(Entry::ratio).toList());
    List<String> rows = grid.slices().stream().map(CostSections::shortLabel).toList();
    HeatMap map = new HeatMap("Times as fast as per-record", subjects, rows);
    for (int i = 0; i < pValues.length; i++) {
      Entry entry = entries.get(i);
      double ratio = entry.ratio.value();
      String digits = String.format(Locale.ROOT, ratio < 9.95 ? "%.1f" : "%.0f", ratio);
      map.put(
          entry.column, entry.row, ratio, digits + (pValues[i] < Significance.LEVEL ? "" : "?"));
    }
    String caption =
        "A row starts with its batch size, or else has 1,000 a batch and 1% late. Bound is"
            + " maxLateness and step is minAdvance, in ms. Blue is faster than the reference and orange"
            + " slower. A question mark means that no difference was found, after Holm's correction for ";
    String title = "Times as fast as per-record, with intervals";
    return new Section("speed-up", "Every strategy against the reference")
        .show(map.figure("speed-up", caption + Text.count(entries.size(), "comparison") + "."))
        .fold(Tables.matrix("speed-up", title, grid, CostSections::speedUp));
  }

  /** The chart would cut a longer label, and rows would then look alike. */
  private static String shortLabel(Slice slice) {
    return slice
        .label()
        .replaceFirst("^1,000 a batch, 1% late, ", "")
        .replace(" a batch", "")
        .replace("maxLateness", "bound")
        .replace("minAdvance", "step");
  }

  /** A peer that a scalar slice borrows has its own row already. */
  private static Optional<Measure> speedUp(Slice slice, String subject) {
    return slice
        .cell(subject)
        .filter(cell -> cell.setting().equals(slice.setting()))
        .flatMap(own -> slice.speedUp(subject, Names.REFERENCE));
  }

  static Section allocation(Results results) {
    Map<List<String>, List<Cell>> groups = new LinkedHashMap<>();
    for (Cell cell : results.cells()) {
      // In sample mode JMH itself allocates for its samples.
      if (!Double.isNaN(cell.bytes()) && cell.mode().equals("avgt")) {
        List<String> key = List.of(cell.benchmark().replace("Benchmark", ""), cell.subject());
        groups.computeIfAbsent(key, k -> new ArrayList<>()).add(cell);
      }
    }
    List<List<String>> batches = new ArrayList<>();
    List<List<String>> others = new ArrayList<>();
    groups.forEach(
        (key, cells) -> {
          Cell most = Collections.max(cells, Comparator.comparingDouble(Cell::bytes));
          long allocating = cells.stream().filter(cell -> cell.bytes() >= 1).count();
          String settings = Text.count(cells.size());
          String bytes = Tables.bytes(most.bytes());
          String where = allocating == 0 ? "" : "at " + new Slice(most.setting(), cells).label();
          (most.benchmark().equals(Names.BATCH_COST) ? batches : others)
              .add(List.of(key.get(0), key.get(1), settings, Text.count(allocating), bytes, where));
        });
    List<String> header =
        List.of("benchmark", "subject", "settings", "that allocate", "most B/op", "where");
    return new Section("allocation", "Allocation")
        .show(new Table("allocation", "Bytes a batch", header, batches))
        .fold(new Table("allocation-other", "Bytes in the other benchmarks", header, others))
        .introduce(
            "Bytes beyond the fresh subject that starts each lap of the stream. 0 means under 1 B an"
                + " operation.");
  }

  static Section operations(Results results) {
    String title = "For a batch of 1,000 ordered records, counted outside the timed code";
    Table counts =
        new Columns<Operations>()
            .text("strategy", Operations::strategy)
            .number("updates", Operations::updates)
            .number("that move W", Operations::advances)
            .number("manager calls", Operations::managerCalls)
            .number("atomic operations", Operations::atomicOperations)
            .number("that read and write", Operations::readModifyWrites)
            .table("operations", title, results.operations().stream());
    return new Section("operations", "Operations").show(counts);
  }
}
