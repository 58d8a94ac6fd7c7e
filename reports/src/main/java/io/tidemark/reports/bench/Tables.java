package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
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
    List<List<String>> rows = new ArrayList<>();
    for (Slice slice : grid.slices()) {
      if (subjects.stream().anyMatch(subject -> value.apply(slice, subject).isPresent())) {
        rows.add(row(slice.label(), subjects.stream().map(s -> text(value.apply(slice, s)))));
      }
    }
    return new Table(name, title, row("setting", subjects.stream()), rows);
  }

  /** The cells with their parameters in columns of their own, as a spreadsheet wants them. */
  static Table everyCell(List<Cell> cells) {
    List<String> params =
        cells.stream().flatMap(cell -> cell.params().keySet().stream()).distinct().toList();
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : cells) {
      Stream<String> figures =
          Stream.of(
              cell.mode(),
              Text.count(cell.threads()),
              Text.count(cell.forks().size()),
              Text.count(cell.iterations()),
              cell.cold() ? "did not warm up" : cell.cost().interval().text(),
              bytes(cell.bytes()),
              Text.percent(cell.lateShare()));
      rows.add(
          row(
              cell.shortName(),
              Stream.concat(
                  params.stream().map(name -> cell.params().getOrDefault(name, "")), figures)));
    }
    Stream<String> figures =
        Stream.of("mode", "threads", "forks", "iterations", "ns/op", "B/op", "reported late");
    return new Table(
        "benchmarks",
        "Every benchmark",
        row("benchmark", Stream.concat(params.stream(), figures)),
        rows);
  }

  /** The settings in which a subject is slower than a reference or a peer, the worst first. */
  static Table losses(String name, Results results, String subject) {
    return new Table(
        name,
        "Where " + subject + " is slower, by its whole interval",
        List.of("setting", "rival", "times as fast"),
        SpeedUp.allOf(results).stream()
            .filter(
                each ->
                    each.subject().subject().equals(subject)
                        && Names.isYardstick(each.rival().subject())
                        && each.ratio().interval().high() < 1)
            .sorted(Comparator.comparingDouble(each -> each.ratio().value()))
            .map(
                each ->
                    List.of(
                        each.subject().benchmark().replace("Benchmark", ": ")
                            + new Slice(each.subject().setting(), List.of()).label(),
                        each.rival().subject(),
                        each.ratio().interval().text()))
            .toList());
  }

  static Table percentiles(List<Cell> cells, Function<Cell, String> label) {
    return new Table(
        "percentiles",
        "Single operations, in ns; each sample includes reading the timer",
        List.of("benchmark", "mean", "p50", "p99"),
        cells.stream()
            .filter(cell -> !cell.p50().isEmpty())
            .map(
                cell ->
                    row(
                        label.apply(cell),
                        Stream.of(cell.forks(), cell.p50(), cell.p99())
                            .map(forks -> Measure.of(forks).interval().text())))
            .toList());
  }

  static List<String> row(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }
}
