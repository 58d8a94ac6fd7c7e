package io.tidemark.reports.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.HeatMapStyler;
import org.knowm.xchart.style.Styler;

/** A grid of ratios: blue above 1 and orange below, with a text in each cell. */
public final class HeatMap {
  private static final int ROW_HEIGHT = 26;
  private static final int COLUMN_WIDTH = 42;
  private static final int ROW_LABELS = 250;
  private static final int MARGINS = 155;
  private static final int MARGINS_BUT_LABELS = 70;
  private static final Color[] COLOURS = {new Color(0xE69F00), Color.WHITE, new Color(0x56B4E9)};

  /** Rows count from the bottom, as XChart's do. */
  private record Square(int column, int row, double shade, String text) {}

  private final String title;
  private final List<String> columns;
  private final List<String> rows;
  private final List<Square> squares = new ArrayList<>();

  /** An empty map, with the first row on top. */
  public HeatMap(String title, List<String> columns, List<String> rows) {
    this.title = title;
    this.columns = columns;
    this.rows = rows;
  }

  /** Fills one cell. */
  public void put(int column, int row, double ratio, String text) {
    squares.add(new Square(column, rows.size() - 1 - row, Math.log(ratio), text));
  }

  /** The chart, or nothing if no cell was filled or Java has no font. */
  public Optional<Figure> figure(String name, String caption) {
    if (squares.isEmpty() || !ChartStyle.canDraw()) {
      return Optional.empty();
    }
    HeatMapChart chart =
        new HeatMapChart(
            Math.max(ChartStyle.WIDTH, ROW_LABELS + COLUMN_WIDTH * columns.size()),
            margins() + ROW_HEIGHT * rows.size(),
            Styler.ChartTheme.XChart);
    chart.setTitle(title);
    HeatMapStyler styler = chart.getStyler();
    ChartStyle.apply(styler);
    double extent = squares.stream().mapToDouble(s -> Math.abs(s.shade)).max().orElseThrow() + 0.1;
    styler.setMin(-extent).setMax(extent).setRangeColors(COLOURS);
    styler.setLegendVisible(false);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotContentSize(1);
    styler.setXAxisLabelRotation(90);
    styler.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
    List<String> upward =
        new ArrayList<>(rows.stream().map(r -> ChartStyle.shorten(r, 34)).toList());
    Collections.reverse(upward);
    chart.addSeries(
        name,
        columns.stream().map(ChartStyle::label).toList(),
        upward,
        squares.stream().map(s -> new Number[] {s.column, s.row, s.shade}).toList());
    chart.addAnnotation(new Texts());
    return Optional.of(new Figure(name, caption, chart));
  }

  /** The columns' names stand upright below the map. */
  private int margins() {
    double longest =
        columns.stream().map(ChartStyle::label).mapToDouble(Overlay::width).max().orElse(0);
    return Math.max(MARGINS, MARGINS_BUT_LABELS + (int) longest);
  }

  /** XChart could only write the shade, which is the ratio's logarithm. */
  private final class Texts extends Overlay {
    @Override
    public void paint(Graphics2D g) {
      for (Square square : squares) {
        double x = screenX((square.column + 0.5) / columns.size());
        write(g, square.text, x, screenY((square.row + 0.5) / rows.size()), 0.5, 0);
      }
    }
  }
}
