package io.tidemark.reports.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import org.knowm.xchart.internal.chartpart.Annotation;

/** Draws in and around a chart's plot, at places that run from 0 to 1 across it. */
abstract class Overlay extends Annotation {
  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

  Overlay() {
    super(true);
  }

  double screenX(double place) {
    int left = getXAxisScreenValueForMin();
    return left + place * (getXAxisScreenValueForMax() - left);
  }

  double screenY(double place) {
    int bottom = Math.max(getYAxisScreenValueForMin(), getYAxisScreenValueForMax());
    int top = Math.min(getYAxisScreenValueForMin(), getYAxisScreenValueForMax());
    return bottom - place * (bottom - top);
  }

  static double width(String text) {
    return ChartStyle.FONT.getStringBounds(text, SMOOTH).getWidth();
  }

  /**
   * Writes text as outlines, which look the same wherever an SVG is opened.
   *
   * @param anchor which part of the text lies on the point: 0 its start, 0.5 its middle, 1 its end
   */
  static void write(Graphics2D g, String text, double x, double y, double anchor, int degrees) {
    if (text.isBlank()) {
      return;
    }
    TextLayout layout = new TextLayout(text, ChartStyle.FONT, SMOOTH);
    Rectangle2D digit = new TextLayout("0", ChartStyle.FONT, SMOOTH).getBounds();
    AffineTransform place = AffineTransform.getTranslateInstance(x, y);
    place.rotate(-Math.toRadians(degrees));
    place.translate(-anchor * layout.getAdvance(), digit.getHeight() / 2);
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setColor(Color.BLACK);
    g.fill(place.createTransformedShape(layout.getOutline(null)));
  }
}
