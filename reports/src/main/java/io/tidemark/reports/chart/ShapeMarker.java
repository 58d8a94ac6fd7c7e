package io.tidemark.reports.chart;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Supplier;
import org.knowm.xchart.style.markers.Marker;

/** Markers beyond XChart's ten. Shapes are given in points, around the origin. */
final class ShapeMarker extends Marker {
  private static final Shape STAR_SHAPE = star();
  private static final Shape LEFT_SHAPE = polygon(-6, 0, 5, -5.5, 5, 5.5);
  private static final Shape RIGHT_SHAPE = polygon(6, 0, -5, -5.5, -5, 5.5);

  static final Marker STAR = new ShapeMarker("star", () -> STAR_SHAPE);
  static final Marker LEFT = new ShapeMarker("left", () -> LEFT_SHAPE);
  static final Marker RIGHT = new ShapeMarker("right", () -> RIGHT_SHAPE);

  private static final List<Shape> OUTLINES =
      List.of(
          new Ellipse2D.Double(-5.5, -5.5, 11, 11),
          new Rectangle2D.Double(-5, -5, 10, 10),
          polygon(0, -6.5, 6.5, 0, 0, 6.5, -6.5, 0),
          polygon(0, -6, 6, 5, -6, 5),
          polygon(0, 6, 6, -5, -6, -5),
          polygon(-5, -5, 5, -5, -5, 5, 5, 5),
          STAR_SHAPE,
          polygon(-5.5, -5, 5.5, 5, 5.5, -5, -5.5, 5),
          LEFT_SHAPE,
          RIGHT_SHAPE);

  private final String name;
  private final Supplier<Shape> shape;

  private ShapeMarker(String name, Supplier<Shape> shape) {
    this.name = name;
    this.shape = shape;
  }

  /**
   * The nth of endlessly many that no built-in subject has: hollow shapes, then half-filled ones,
   * then numbers. A hollow one also lets the marker of a subject that agrees with it show through.
   */
  static Marker spare(int n) {
    return new ShapeMarker("spare " + n, () -> spareShape(n));
  }

  @Override
  public void paint(Graphics2D g, double x, double y, int ignoredSize) {
    g.fill(AffineTransform.getTranslateInstance(x, y).createTransformedShape(shape.get()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ShapeMarker marker && name.equals(marker.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }

  private static Shape spareShape(int n) {
    if (n >= 2 * OUTLINES.size()) {
      return number(n + 1);
    }
    Shape outline = OUTLINES.get(n % OUTLINES.size());
    Area ink =
        new Area(
            new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)
                .createStrokedShape(outline));
    if (n >= OUTLINES.size()) {
      Area half = new Area(outline);
      half.intersect(new Area(new Rectangle2D.Double(-10, -10, 10, 20)));
      ink.add(half);
    }
    return ink;
  }

  private static Shape number(int value) {
    Shape digits =
        new TextLayout(
                Integer.toString(value),
                ChartStyle.FONT.deriveFont(12f),
                new FontRenderContext(null, true, true))
            .getOutline(null);
    Rectangle2D box = digits.getBounds2D();
    return AffineTransform.getTranslateInstance(-box.getCenterX(), -box.getCenterY())
        .createTransformedShape(digits);
  }

  private static Shape star() {
    double[] corners = new double[20];
    for (int i = 0; i < 10; i++) {
      double radius = i % 2 == 0 ? 7 : 3;
      corners[2 * i] = radius * Math.sin(Math.PI * i / 5);
      corners[2 * i + 1] = -radius * Math.cos(Math.PI * i / 5);
    }
    return polygon(corners);
  }

  private static Shape polygon(double... xy) {
    Path2D path = new Path2D.Double();
    path.moveTo(xy[0], xy[1]);
    for (int i = 2; i < xy.length; i += 2) {
      path.lineTo(xy[i], xy[i + 1]);
    }
    path.closePath();
    return path;
  }
}
