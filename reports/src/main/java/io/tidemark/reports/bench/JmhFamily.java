package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.ScoreUnit;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Table;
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
  private static final int MOST_CHARTS = 40;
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
            ? SeriesStyle.among(names)
            : name -> SeriesStyle.numbered(names.indexOf(name) % LINES_A_CHART, false);
    List<Figure> figures = new ArrayList<>();
    for (int from = 0; from < names.size(); from += LINES_A_CHART) {
      List<String> some = names.subList(from, Math.min(from + LINES_A_CHART, names.size()));
      ScoreUnit unit = cells.get(0).unit();
      String name = "scores-" + (firstNumber + figures.size());
      String caption = unit.throughput() ? "Higher is better." : "Lower is better.";
      plot(some, lines, unit, styles).figure(name, caption).ifPresent(figures::add);
    }
    return figures;
  }

  private LinePlot plot(
      List<String> names,
      Map<String, List<Cell>> lines,
      ScoreUnit unit,
      Function<String, SeriesStyle> styles) {
    List<String> places =
        axis.isEmpty() ? names : cells.stream().map(cell -> cell.param(axis)).distinct().toList();
    double[] numbers = places.stream().mapToDouble(Text::parse).sorted().toArray();
    boolean logarithmic =
        !axis.isEmpty() && numbers[0] > 0 && numbers[numbers.length - 1] >= 100 * numbers[0];
    Scale x = logarithmic ? Scale.log(axis) : Scale.steps(axis, places);
    String title = owner + " (" + cells.get(0).mode() + ")";
    LinePlot plot = new LinePlot(title, x, Scale.log(unit.name()));
    for (String name : names) {
      List<LinePlot.Point> points = new ArrayList<>();
      for (Cell cell : lines.getOrDefault(name, List.of())) {
        String place = axis.isEmpty() ? name : cell.param(axis);
        double at = logarithmic ? Text.parse(place) : places.indexOf(place);
        points.add(Plots.point(at, cell.cost().interval().map(unit::fromNanos)));
      }
      plot.add(name, styles.apply(name), points);
    }
    return plot;
  }

  /** Numbers mostly say how much work there is, and names who does it. */
  private static List<Object> load(Cell cell) {
    Map<String, String> numbers = new TreeMap<>(cell.params());
    numbers.remove("#");
    numbers.values().removeIf(value -> Double.isNaN(Text.parse(value)));
    String methodOfGroup = cell.benchmark().replaceFirst("^[^:]*", "");
    return List.of(cell.threads(), numbers, methodOfGroup);
  }

  /** What tells this cell's line from the others: its method, parameters and threads. */
  private String lineOf(Cell cell) {
    List<String> words = new ArrayList<>();
    for (String name : cell.params().keySet()) {
      if (!name.equals(axis) && varies(other -> other.param(name))) {
        words.add(cell.param(name));
      }
    }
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

  /** The page of a plain JMH file, where nothing is known of what the benchmarks mean. */
  static Page page(Results results) {
    List<JmhFamily> families = of(results.cells());
    Section scores = new Section("scores", "Charts");
    List<Figure> figures = new ArrayList<>();
    families.forEach(family -> figures.addAll(family.figures(figures.size() + 1)));
    scores.show(figures.stream().limit(MOST_CHARTS).skip(1).toList());
    if (figures.size() > MOST_CHARTS) {
      scores.say("The first " + MOST_CHARTS + " of " + figures.size() + " charts.");
    }
    return new Page(
        "JMH results",
        Report.subtitle(results),
        List.of(),
        List.of(
            "Scores of " + Text.count(results.cells().size(), "benchmark") + ".",
            "Each is compared with the cheapest of its class and mode that has the same"
                + " numeric parameters. A question mark means that no difference was found, after Holm's"
                + " correction."),
        figures.stream().limit(1).toList(),
        Answer.warnings(results),
        List.of(table(families)),
        Report.INTERVALS,
        List.of(
            scores,
            new Section("percentiles", "Percentiles")
                .show(Tables.percentiles(results.cells(), Cell::label)),
            Report.environment(results)));
  }

  private static Table table(List<JmhFamily> families) {
    Map<Cell.Key, Measure> ratios = new LinkedHashMap<>();
    for (JmhFamily family : families) {
      for (Cell cell : family.cells()) {
        family.cheaperRival(cell).ifPresent(r -> ratios.put(cell.key(), cell.over(r)));
      }
    }
    double[] pValues = Significance.adjusted(List.copyOf(ratios.values()));
    int tested = 0;
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : families.stream().flatMap(family -> family.cells().stream()).toList()) {
      String relative = cell.forks().isEmpty() ? Text.NONE : "1";
      Measure ratio = ratios.get(cell.key());
      if (ratio != null) {
        relative = ratio.interval().text() + (pValues[tested++] < Significance.LEVEL ? "" : " ?");
      }
      String score = cell.cost().interval().map(cell.unit()::fromNanos).text();
      String forks = Text.count(cell.forks().size());
      rows.add(List.of(cell.label(), score, cell.unit().name(), forks, relative));
    }
    List<String> header = List.of("benchmark", "score", "unit", "forks", "cost over cheapest");
    return new Table("summary", "Scores", header, rows);
  }
}
