package io.tidemark.reports.chart;

import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.Collection;
import java.util.List;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;

/** The names of a chart's series, to the right of its plot. */
final class Legend extends Overlay {
  private static final int GAP = 12;
  private static final int SAMPLE = 24;
  private static final int MARKER = 9;

  private final Collection<XYSeries> series;

  /** Takes a live view of the series. */
  Legend(Collection<XYSeries> series) {
    this.series = series;
  }

  /** The width that these lines need. */
  static int room(List<String> lines) {
    return lines.isEmpty() ? 0 : 2 * GAP + SAMPLE + (int) widest(lines);
  }

  @Override
  public void paint(Graphics2D g) {
    double x = screenX(1) + GAP;
    double y = screenY(1) + ChartStyle.LINE / 2.0;
    for (XYSeries listed : series.stream().filter(XYSeries::isShowInLegend).toList()) {
      sample(g, listed, x, y);
      for (String line : listed.getLabel().lines().toList()) {
        write(g, line, x + SAMPLE + GAP / 2.0, y, 0, 0);
        y += ChartStyle.LINE;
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
