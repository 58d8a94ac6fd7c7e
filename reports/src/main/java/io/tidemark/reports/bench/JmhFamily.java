package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.ScoreUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The benchmarks of one class and mode in a plain JMH file, which share a chart.
 *
 * @param axis the parameter along the chart, or empty if none varies
 */
record JmhFamily(String owner, List<Cell> cells, String axis) {
  static final int MOST_CHARTS = 40;
  private static final int LINES_A_CHART = 10;

  static List<JmhFamily> of(List<Cell> cells) {
    Map<List<String>, List<Cell>> groups = new LinkedHashMap<>();
    for (Cell cell : cells) {
      List<String> key = List.of(beforeLastDot(cell.benchmark()), cell.mode());
      groups.computeIfAbsent(key, k -> new ArrayList<>()).add(cell);
    }
    return groups.values().stream()
        .map(own -> new JmhFamily(beforeLastDot(own.get(0).shortName()), own, axisOf(own)))
        .toList();
  }

  /** The cheapest cell with the same threads and numeric parameters, unless that is this one. */
  Optional<Cell> cheaperRival(Cell cell) {
    return cells.stream()
        .filter(other -> !other.forks().isEmpty() && load(other).equals(load(cell)))
        .min(Comparator.comparingDouble(other -> other.cost().value()))
        .filter(cheapest -> !cell.forks().isEmpty() && !cheapest.key().equals(cell.key()));
  }

  /** The charts, in the first cell's unit, with file names numbered from the given one. */
  List<Figure> figures(int firstNumber) {
    Map<String, List<Cell>> lines = new LinkedHashMap<>();
    cells.forEach(cell -> lines.computeIfAbsent(lineOf(cell), l -> new ArrayList<>()).add(cell));
    List<String> names = List.copyOf(lines.keySet());
    // Beside one of Tidemark's subjects, a numbered style could be that subject's.
    boolean ours = names.stream().anyMatch(name -> SeriesStyle.known(name).isPresent());
    Function<String, SeriesStyle> styles =
        ours
            ? SeriesStyles.of(names)::get
            : name -> SeriesStyle.numbered(names.indexOf(name) % LINES_A_CHART, false);
    List<Figure> figures = new ArrayList<>();
    for (int from = 0; from < names.size(); from += LINES_A_CHART) {
      List<String> some = names.subList(from, Math.min(from + LINES_A_CHART, names.size()));
      ScoreUnit unit = cells.get(0).unit();
      plot(some, lines, unit, styles)
          .figure(
              "scores-" + (firstNumber + figures.size()),
              unit.throughput() ? "Higher is better." : "Lower is better.")
          .ifPresent(figures::add);
    }
    return figures;
  }

  private LinePlot plot(
      List<String> names,
      Map<String, List<Cell>> lines,
      ScoreUnit unit,
      Function<String, SeriesStyle> styles) {
    List<String> places =
        axis.isEmpty() ? names : cells.stream().map(this::place).distinct().toList();
    double[] numbers = places.stream().mapToDouble(Text::parse).sorted().toArray();
    boolean logarithmic =
        !axis.isEmpty() && numbers[0] > 0 && numbers[numbers.length - 1] >= 100 * numbers[0];
    Scale x = logarithmic ? Scale.log(axis) : Scale.steps(axis, places);
    String title = owner + " (" + cells.get(0).mode() + ")";
    LinePlot plot = new LinePlot(title, x, Scale.log(unit.name()));
    for (String name : names) {
      List<LinePlot.Point> points = new ArrayList<>();
      for (Cell cell : lines.getOrDefault(name, List.of())) {
        String place = axis.isEmpty() ? name : place(cell);
        points.add(
            Plots.point(
                logarithmic ? Text.parse(place) : places.indexOf(place),
                cell.cost().interval().map(unit::fromNanos)));
      }
      plot.add(name, styles.apply(name), points);
    }
    return plot;
  }

  /** Numbers mostly say how much work there is, and names who does it. */
  private static List<Object> load(Cell cell) {
    Map<String, String> numbers = new TreeMap<>(cell.params());
    numbers
        .entrySet()
        .removeIf(p -> p.getKey().equals("#") || Double.isNaN(Text.parse(p.getValue())));
    String methodOfGroup = cell.benchmark().replaceFirst("^[^:]*", "");
    return List.of(cell.threads(), numbers, methodOfGroup);
  }

  private String place(Cell cell) {
    return cell.params().getOrDefault(axis, "");
  }

  /** What tells this cell's line from the others: its method, parameters and threads. */
  private String lineOf(Cell cell) {
    List<String> words = new ArrayList<>();
    cell.params()
        .forEach(
            (name, value) -> {
              if (!name.equals(axis) && varies(other -> other.params().getOrDefault(name, ""))) {
                words.add(value);
              }
            });
    if (varies(Cell::threads)) {
      words.add(cell.threads() + " threads");
    }
    if (words.isEmpty() || varies(Cell::benchmark)) {
      words.add(0, cell.benchmark().substring(cell.benchmark().lastIndexOf('.') + 1));
    }
    return String.join(" ", words);
  }

  private boolean varies(Function<Cell, Object> property) {
    Object first = property.apply(cells.get(0));
    return cells.stream().anyMatch(cell -> !property.apply(cell).equals(first));
  }

  /** The numeric parameter with the most values; without one, the benchmarks stand side by side. */
  private static String axisOf(List<Cell> cells) {
    Map<String, Set<String>> values = new TreeMap<>();
    for (Cell cell : cells) {
      cell.params().forEach((name, v) -> values.computeIfAbsent(name, n -> new HashSet<>()).add(v));
    }
    return values.entrySet().stream()
        .filter(param -> param.getValue().size() > 1 && !param.getKey().equals("#"))
        .filter(param -> param.getValue().stream().noneMatch(v -> Double.isNaN(Text.parse(v))))
        .max(Comparator.comparingInt(param -> param.getValue().size()))
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static String beforeLastDot(String name) {
    return name.lastIndexOf('.') < 0 ? name : name.substring(0, name.lastIndexOf('.'));
  }
}
