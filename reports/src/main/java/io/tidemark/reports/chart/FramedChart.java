package io.tidemark.reports.chart;

import static io.tidemark.reports.chart.ChartStyle.LINE;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.XYStyler;

/**
 * An XChart whose series run from 0 to 1, with axes, a title and a legend of our own. XChart's
 * cannot be used: it puts linear ticks on a logarithmic axis that has a label format, drops named
 * steps that do not fit, and turns text into outlines. It needs a font. For one thread.
 */
public final class FramedChart extends XYChart {
  private static final int TOP = 26;
  private static final int RIGHT_MARGIN = 8;
  private static final int SLANT = 40;
  private static final int PLOT_WIDTH = 400;
  private static final int PLOT_HEIGHT = 306;
  private static final int PADDING = 12;
  private static final int ROOM_FOR_LABELS = 340;
  private static final int SLANTED_STEP = 26;
  private static final int LEGEND_GAP = 12;
  private static final int SAMPLE = 24;
  private static final int MARKER = 9;
  private static final Color GRID = new Color(0, 0, 0, 22);

  private final Axis x;
  private final Axis y;
  private final int left;
  private final int right;
  private final int bottom;
  private final boolean slanted;

  /** A chart with room for these ranges of values, and for these lines in its legend. */
  public static FramedChart of(
      String title,
      Scale x,
      DoubleSummaryStatistics across,
      Scale y,
      DoubleSummaryStatistics up,
      List<String> legend) {
    return new FramedChart(
        title,
        Axis.fit(x, across.getMin(), across.getMax()),
        Axis.fit(y, up.getMin(), up.getMax()),
        legend,
        new Dimension(PLOT_WIDTH, Math.max(PLOT_HEIGHT, LINE * legend.size())));
  }

  FramedChart(String title, Axis x, Axis y, List<String> legend, Dimension plot) {
    super(ChartStyle.WIDTH, ChartStyle.HEIGHT);
    this.x = x;
    this.y = y;
    slanted =
        x.ticks().stream().mapToDouble(tick -> Overlay.width(x.label(tick)) + 8).sum()
                > ROOM_FOR_LABELS
            || widest(x) > 1.3 * ROOM_FOR_LABELS / x.ticks().size();
    double overhang = slanted ? widest(x) * Math.cos(Math.toRadians(SLANT)) - LINE : 0;
    left = (int) Math.max(LINE + widest(y), overhang);
    int legendWidth = 2 * LEGEND_GAP + SAMPLE + (int) Overlay.widest(legend);
    right = RIGHT_MARGIN + (legend.isEmpty() ? 0 : legendWidth);
    bottom = LINE + (slanted ? (int) (widest(x) * Math.sin(Math.toRadians(SLANT))) + 8 : LINE);
    int plotWidth = Math.max(plot.width, slanted ? SLANTED_STEP * x.ticks().size() : 0);
    setWidth(Math.max(ChartStyle.WIDTH, left + plotWidth + right));
    setHeight(TOP + plot.height + 2 * PADDING + bottom);
    setTitle(ChartStyle.shorten(title, 54));

    XYStyler styler = getStyler();
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setPlotBorderColor(new Color(0xBBBBBB));
    styler.setMarkerSize(MARKER);
    styler.setChartPadding(PADDING);
    styler.setChartTitleVisible(false);
    styler.setLegendVisible(false);
    styler.setAxisTicksVisible(false);
    styler.setAxisTitlesVisible(false);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotTicksMarksVisible(false);
    styler.setPlotContentSize(1);
    styler.setXAxisMin(0.0).setXAxisMax(1.0).setYAxisMin(0.0).setYAxisMax(1.0);
    addAnnotation(new Labels());
    addAnnotation(new Legend());
  }

  /** Adds a series of values. One with an empty label is not in the legend. */
  public XYSeries add(String label, DoubleStream across, DoubleStream up) {
    // XChart refuses two series of one name, and a plug-in may be called anything.
    XYSeries series =
        addSeries(
            "series " + getSeriesMap().size(),
            across.map(x::place).toArray(),
            up.map(y::place).toArray());
    series.setLabel(label);
    series.setShowInLegend(!label.isEmpty());
    return series;
  }

  @Override
  public void paint(Graphics2D g, int width, int height) {
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, width, height);
    g.translate(left, TOP);
    super.paint(g, width - left - right, height - TOP - bottom);
    g.translate(-left, -TOP);
    Overlay.write(g, ChartStyle.FONT.deriveFont(Font.BOLD), getTitle(), width / 2.0, 18, 0.5, 0);
    setWidth(width);
    setHeight(height);
  }

  private static double widest(Axis axis) {
    return Overlay.widest(axis.ticks().stream().map(axis::label).toList());
  }

  private final class Labels extends Overlay {
    @Override
    public void paint(Graphics2D g) {
      for (double tick : x.ticks()) {
        double at = screenX(x.place(tick));
        gridLine(g, at, screenY(0), at, screenY(1));
        write(g, x.label(tick), at, screenY(0) + 13, slanted ? 1 : 0.5, slanted ? SLANT : 0);
      }
      for (double tick : y.ticks()) {
        double at = screenY(y.place(tick));
        gridLine(g, screenX(0), at, screenX(1), at);
        write(g, y.label(tick), screenX(0) - 6, at, 1, 0);
      }
      write(g, title(x), screenX(0.5), screenY(0) + bottom - 6, 0.5, 0);
      write(g, title(y), 14.0 - left, screenY(0.5), 0.5, 90);
    }

    private static String title(Axis axis) {
      String title = axis.scale().title();
      return title.isBlank()
          ? ""
          : ChartStyle.shorten(title, 40) + (axis.scale().logarithmic() ? " (log)" : "");
    }

    private static void gridLine(Graphics2D g, double x1, double y1, double x2, double y2) {
      g.setColor(GRID);
      g.setStroke(new BasicStroke(1));
      g.draw(new Line2D.Double(x1, y1, x2, y2));
    }
  }

  /** The names of a chart's series, to the right of its plot. */
  private final class Legend extends Overlay {
    @Override
    public void paint(Graphics2D g) {
      double x = screenX(1) + LEGEND_GAP;
      double y = screenY(1) + LINE / 2.0;
      for (XYSeries listed :
          getSeriesMap().values().stream().filter(XYSeries::isShowInLegend).toList()) {
        sample(g, listed, x, y);
        for (String line : listed.getLabel().lines().toList()) {
          write(g, line, x + SAMPLE + LEGEND_GAP / 2.0, y, 0, 0);
          y += LINE;
        }
      }
    }

    private static void sample(Graphics2D g, XYSeries series, double x, double y) {
      if (series.getXYSeriesRenderStyle() != XYSeriesRenderStyle.Scatter) {
        g.setColor(series.getLineColor());
        g.setStroke(series.getLineStyle());
        g.draw(new Line2D.Double(x, y, x + SAMPLE, y));
      }
      g.setColor(series.getMarkerColor());
      series.getMarker().paint(g, x + SAMPLE / 2.0, y, MARKER);
    }
  }
}
