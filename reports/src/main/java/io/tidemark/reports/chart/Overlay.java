package io.tidemark.reports.chart;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.regex.Pattern;
import org.knowm.xchart.internal.chartpart.Annotation;

/** Draws in and around a chart's plot, at places that run from 0 to 1 across it. */
abstract class Overlay extends Annotation {
  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);
  private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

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

  static double widest(List<String> texts) {
    return texts.stream().mapToDouble(Overlay::width).max().orElse(0);
  }

  /**
   * Writes text as text. XChart writes outlines, which nobody can search or edit in an SVG.
   *
   * @param anchor which part of the text lies on the point: 0 its start, 0.5 its middle, 1 its end
   */
  static void write(Graphics2D g, String text, double x, double y, double anchor, int degrees) {
    write(g, ChartStyle.FONT, text, x, y, anchor, degrees);
  }

  static void write(
      Graphics2D g, Font font, String text, double x, double y, double anchor, int degrees) {
    if (text.isBlank()) {
      return;
    }
    double width = font.getStringBounds(text, SMOOTH).getWidth();
    double height = new TextLayout("0", font, SMOOTH).getBounds().getHeight();
    AffineTransform before = g.getTransform();
    g.translate(x, y);
    g.rotate(-Math.toRadians(degrees));
    g.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    g.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    g.setColor(Color.BLACK);
    g.setFont(font);
    g.drawString(
        NOT_IN_XML.matcher(text).replaceAll("\uFFFD"),
        (float) (-anchor * width),
        (float) height / 2);
    g.setTransform(before);
  }
}
