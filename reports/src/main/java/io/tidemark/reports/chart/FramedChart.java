package io.tidemark.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.List;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.XYStyler;

/**
 * An XChart whose series run from 0 to 1 and whose axes are labelled from an {@link Axis}. XChart's
 * own labels cannot be used: given a label format it puts linear ticks on a logarithmic axis, and
 * it drops named steps that do not fit.
 */
final class FramedChart extends XYChart {
  private static final int LINE = 22;
  private static final int RIGHT_MARGIN = 6;
  private static final int SLANT = 40;
  private static final int LEAST_PLOT_WIDTH = 340;
  private static final int SLANTED_STEP = 26;
  private static final int USUAL_ROOM = 450;
  private static final Color GRID = new Color(0, 0, 0, 22);

  private final Axis x;
  private final Axis y;
  private final int left;
  private final int bottom;
  private final boolean slanted;

  FramedChart(String title, Axis x, Axis y, List<String> legend) {
    super(ChartStyle.WIDTH, ChartStyle.HEIGHT);
    this.x = x;
    this.y = y;
    slanted =
        x.ticks().stream().mapToDouble(tick -> Overlay.width(x.label(tick)) + 8).sum()
                > LEAST_PLOT_WIDTH
            || widest(x) > 1.3 * LEAST_PLOT_WIDTH / x.ticks().size();
    double overhang = slanted ? widest(x) * Math.cos(Math.toRadians(SLANT)) - 2 * LINE : 0;
    left = (int) Math.max(LINE + widest(y), overhang);
    bottom = LINE + (slanted ? (int) (widest(x) * Math.sin(Math.toRadians(SLANT))) + 8 : LINE);
    setHeight(ChartStyle.heightFor(legend.size()) + bottom - 2 * LINE);
    // Many subjects side by side need more room than the usual plot has.
    int crowding = slanted ? left + SLANTED_STEP * x.ticks().size() - USUAL_ROOM : 0;
    setWidth(ChartStyle.widthFor(legend) + Math.max(0, crowding));
    setTitle(ChartStyle.shorten(title, 44));

    XYStyler styler = getStyler();
    ChartStyle.apply(styler);
    styler.setAxisTicksVisible(false);
    styler.setAxisTitlesVisible(false);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotTicksMarksVisible(false);
    styler.setPlotContentSize(1);
    styler.setXAxisMin(0.0).setXAxisMax(1.0).setYAxisMin(0.0).setYAxisMax(1.0);
    addAnnotation(new Labels());
  }

  @Override
  public void paint(Graphics2D g, int width, int height) {
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, width, height);
    g.translate(left, 0);
    super.paint(g, width - left - RIGHT_MARGIN, height - bottom);
    g.translate(-left, 0);
    setWidth(width);
    setHeight(height);
  }

  private static double widest(Axis axis) {
    return axis.ticks().stream().map(axis::label).mapToDouble(Overlay::width).max().orElse(0);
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
          : ChartStyle.shorten(title, 34) + (axis.scale().logarithmic() ? " (log)" : "");
    }

    private static void gridLine(Graphics2D g, double x1, double y1, double x2, double y2) {
      g.setColor(GRID);
      g.setStroke(new BasicStroke(1));
      g.draw(new Line2D.Double(x1, y1, x2, y2));
    }
  }
}
