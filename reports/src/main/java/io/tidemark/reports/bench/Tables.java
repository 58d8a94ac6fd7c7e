package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The kinds of table that several sections use. */
final class Tables {
  private Tables() {}

  static String text(Optional<Measure> measure) {
    return measure.map(m -> m.interval().text()).orElse(Text.NONE);
  }

  /** JMH's profiler spreads its own allocation over the operations, so under 1 B is none. */
  static String bytes(double bytes) {
    return bytes < 1 ? "0" : Text.number(bytes);
  }

  /** A row a setting and a column a subject. Rows and columns without a value are left out. */
  static Table matrix(
      String name, String title, Grid grid, BiFunction<Slice, String, Optional<Measure>> value) {
    List<String> subjects =
        grid.subjects().stream()
            .filter(
                s -> grid.slices().stream().anyMatch(slice -> value.apply(slice, s).isPresent()))
            .toList();
    Columns<Slice> columns = new Columns<Slice>().text("setting", Slice::label);
    subjects.forEach(subject -> columns.text(subject, slice -> text(value.apply(slice, subject))));
    Grid filled =
        grid.where(slice -> subjects.stream().anyMatch(s -> value.apply(slice, s).isPresent()));
    return columns.table(name, title, filled.slices().stream());
  }

  /** The cells with their parameters in columns of their own, as a spreadsheet wants them. */
  static Table everyCell(List<Cell> cells) {
    Columns<Cell> columns = new Columns<Cell>().text("benchmark", Cell::shortName);
    cells.stream()
        .flatMap(cell -> cell.params().keySet().stream())
        .distinct()
        .forEach(name -> columns.text(name, cell -> cell.param(name)));
    return columns
        .text("mode", Cell::mode)
        .count("threads", Cell::threads)
        .count("forks", cell -> cell.forks().size())
        .count("iterations", Cell::iterations)
        .text("ns/op", cell -> cell.cold() ? "did not warm up" : cell.cost().interval().text())
        .text("B/op", cell -> bytes(cell.bytes()))
        .text("reported late", cell -> Text.percent(cell.lateShare()))
        .table("benchmarks", "Every benchmark", cells.stream());
  }

  /** The settings in which a subject is slower than a reference or a peer, the worst first. */
  static Table losses(String name, Results results, String subject) {
    Stream<SpeedUp> losses =
        SpeedUp.overYardsticks(results, subject)
            .filter(each -> each.ratio().interval().high() < 1)
            .sorted(Comparator.comparingDouble(each -> each.ratio().value()));
    Function<Cell, String> setting =
        c -> c.benchmark().replace("Benchmark", ": ") + new Slice(c.setting(), List.of()).label();
    return new Columns<SpeedUp>()
        .text("setting", each -> setting.apply(each.subject()))
        .text("rival", each -> each.rival().subject())
        .text("times as fast", each -> each.ratio().interval().text())
        .table(name, "Where " + subject + " is slower, by its whole interval", losses);
  }

  static Table percentiles(List<Cell> cells, Function<Cell, String> label) {
    String title = "Single operations, in ns; each sample includes reading the timer";
    return new Columns<Cell>()
        .text("benchmark", label)
        .text("mean", cell -> cell.cost().interval().text())
        .text("p50", cell -> Measure.of(cell.p50()).interval().text())
        .text("p99", cell -> Measure.of(cell.p99()).interval().text())
        .table("percentiles", title, cells.stream().filter(cell -> !cell.p50().isEmpty()));
  }
}
