package io.tidemark.reports.chart;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A grid of ratios: blue above 1 and orange below, with a text in each cell. */
public final class HeatMap {
  private static final int ROW_HEIGHT = 26;
  private static final int COLUMN_WIDTH = 50;
  private static final Color BELOW = new Color(0xE69F00);
  private static final Color ABOVE = new Color(0x56B4E9);

  /** Rows count from the bottom, as an axis does. */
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
    List<String> upward = new ArrayList<>(rows);
    Collections.reverse(upward);
    Axis across = Axis.tiles(columns.stream().map(ChartStyle::label).toList());
    Axis up = Axis.tiles(upward.stream().map(row -> ChartStyle.shorten(row, 34)).toList());
    Dimension plot = new Dimension(COLUMN_WIDTH * (columns.size() + 1), ROW_HEIGHT * rows.size());
    FramedChart chart = new FramedChart(title, across, up, List.of(), plot);
    // XChart lays out no plot without a series.
    chart.add("", DoubleStream.of(0), DoubleStream.of(0)).setMarker(SeriesMarkers.NONE);
    chart.addAnnotation(squares(across, up));
    return Optional.of(new Figure(name, caption, chart));
  }

  private Overlay squares(Axis across, Axis up) {
    return new Overlay() {
      @Override
      public void paint(Graphics2D g) {
        double extent = squares.stream().mapToDouble(s -> Math.abs(s.shade)).max().orElse(0) + 0.1;
        for (Square square : squares) {
          Rectangle2D box = new Rectangle2D.Double();
          box.setFrameFromDiagonal(
              screenX(across.place(square.column - 0.5)),
              screenY(up.place(square.row - 0.5)),
              screenX(across.place(square.column + 0.5)),
              screenY(up.place(square.row + 0.5)));
          g.setColor(tint(square.shade < 0 ? BELOW : ABOVE, Math.abs(square.shade) / extent));
          g.fill(box);
          write(g, square.text, box.getCenterX(), box.getCenterY(), 0.5, 0);
        }
      }
    };
  }

  private static Color tint(Color full, double strength) {
    IntUnaryOperator mix = channel -> 255 - (int) (strength * (255 - channel));
    return new Color(
        mix.applyAsInt(full.getRed()),
        mix.applyAsInt(full.getGreen()),
        mix.applyAsInt(full.getBlue()));
  }
}
