package io.tidemark.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.style.HeatMapStyler;

/** A grid of ratios: blue above 1 and orange below, with each value written in its cell. */
public final class HeatMap {
  private static final int ROW_HEIGHT = 26;
  private static final int MARGINS = 135;
  private static final Color[] COLOURS = {new Color(0xE69F00), Color.WHITE, new Color(0x56B4E9)};

  private final String title;
  private final List<String> columns;
  private final List<String> rows;
  private final List<Number[]> cells = new ArrayList<>();

  /** XChart passes only a cell's value to the formatter, so each value is made unique. */
  private final Map<Double, String> texts = new HashMap<>();

  /** An empty map, with the first row on top. */
  public HeatMap(String title, List<String> columns, List<String> rows) {
    this.title = title;
    this.columns = columns;
    this.rows = rows;
  }

  /** Fills one cell. */
  public void put(int column, int row, double ratio, String text) {
    double shade = Math.log(ratio);
    while (texts.putIfAbsent(shade, text) != null) {
      shade += 1e-9;
    }
    cells.add(new Number[] {column, rows.size() - 1 - row, shade});
  }

  /** The chart, or nothing if no cell was filled. */
  public Optional<Figure> figure(String name, String caption) {
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    HeatMapChart chart = new HeatMapChart(ChartStyle.WIDTH, MARGINS + ROW_HEIGHT * rows.size());
    chart.setTitle(title);
    HeatMapStyler styler = chart.getStyler();
    ChartStyle.apply(styler);
    double extent = texts.keySet().stream().mapToDouble(Math::abs).max().orElseThrow() + 0.1;
    styler.setMin(-extent);
    styler.setMax(extent);
    styler.setRangeColors(COLOURS);
    styler.setLegendVisible(false);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotContentSize(1);
    styler.setXAxisLabelRotation(45);
    styler.setShowValue(true);
    styler.setValueFont(ChartStyle.FONT.deriveFont(14f));
    styler.setHeatMapDecimalValueFormatter(shade -> texts.getOrDefault(shade, " "));
    List<String> upward =
        new ArrayList<>(rows.stream().map(r -> ChartStyle.shorten(r, 38)).toList());
    Collections.reverse(upward);
    chart.addSeries(name, columns.stream().map(ChartStyle::label).toList(), upward, cells);
    return Optional.of(new Figure(name, caption, chart));
  }
}
