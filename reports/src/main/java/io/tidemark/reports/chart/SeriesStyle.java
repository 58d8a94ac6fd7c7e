package io.tidemark.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * The one look of a strategy in every chart. The first colours are Okabe and Ito's, which
 * colour-blind readers can tell apart, and no two subjects of one chart share both marker and line.
 */
public record SeriesStyle(Color colour, Marker marker, boolean dashed) {
  private static final Color BLUE = new Color(0x0072B2);
  private static final Color VERMILION = new Color(0xD55E00);
  private static final Color GREEN = new Color(0x009E73);
  private static final Color ORANGE = new Color(0xE69F00);
  private static final Color PURPLE = new Color(0xCC79A7);
  private static final Color SKY = new Color(0x56B4E9);
  private static final List<Color> COLOURS =
      List.of(BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, Color.BLACK);
  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.TRIANGLE_DOWN);

  private static final int SPARES_BY_NAME = 20;
  private static final Map<String, SeriesStyle> KNOWN = new HashMap<>();

  static {
    define(Color.BLACK, SeriesMarkers.SQUARE, false, "per-record", "buffered");
    define(new Color(0x888888), SeriesMarkers.SQUARE, false, "fixed");
    define(BLUE, SeriesMarkers.CIRCLE, false, "exact", "tournament", "tidemark");
    define(VERMILION, SeriesMarkers.TRIANGLE_UP, false, "batch-max", "adwin");
    define(ORANGE, SeriesMarkers.DIAMOND, false, "sampled");
    define(GREEN, SeriesMarkers.TRIANGLE_DOWN, false, "epoch", "clock-lag");
    define(PURPLE, SeriesMarkers.TRAPEZOID, false, "conditional");
    define(new Color(0x4422CC), SeriesMarkers.CIRCLE, false, "adaptive");
    define(new Color(0x999933), SeriesMarkers.DIAMOND, false, "k-slack");
    define(new Color(0x663300), SeriesMarkers.TRAPEZOID, false, "sliding-quantile");
    define(SKY, SeriesMarkers.CROSS, true, "flink");
    define(new Color(0x882255), SeriesMarkers.PLUS, true, "jet");
    define(ORANGE, SeriesMarkers.PLUS, true, "spark");
    define(GREEN, SeriesMarkers.SQUARE, true, "kafka-streams");
    define(new Color(0x888888), SeriesMarkers.RECTANGLE, true, "floor");
  }

  /**
   * The style of a name. One that is not known here gets a style that depends on it alone, so two
   * such names may share one; {@link #among} keeps those of a run apart.
   */
  public static SeriesStyle of(String name) {
    return known(name).orElseGet(() -> spare(Math.floorMod(name.hashCode(), SPARES_BY_NAME)));
  }

  /**
   * The styles of one run's names, in which each that is not built in has a colour of its own. That
   * depends only on the set of names, so every chart and every redrawing agrees.
   */
  public static Function<String, SeriesStyle> among(Collection<String> names) {
    List<String> strangers =
        names.stream().filter(name -> known(name).isEmpty()).distinct().sorted().toList();
    return name -> strangers.contains(name) ? spare(strangers.indexOf(name)) : of(name);
  }

  /** The golden angle keeps hues apart, and the built-in subjects have no hue this strong. */
  private static SeriesStyle spare(int n) {
    return new SeriesStyle(
        Color.getHSBColor(0.85f + 0.382f * n, 1, 0.8f), MARKERS.get(n % MARKERS.size()), true);
  }

  /** The style of a built-in strategy, a merger, a peer or an engine. */
  public static Optional<SeriesStyle> known(String name) {
    return Optional.ofNullable(KNOWN.get(name));
  }

  /** The nth of 35 different styles, for series that are not strategies. */
  public static SeriesStyle numbered(int n, boolean dashed) {
    return new SeriesStyle(
        COLOURS.get(Math.floorMod(n, COLOURS.size())),
        MARKERS.get(Math.floorMod(n, MARKERS.size())),
        dashed);
  }

  private static void define(Color colour, Marker marker, boolean dashed, String... names) {
    for (String name : names) {
      KNOWN.put(name, new SeriesStyle(colour, marker, dashed));
    }
  }

  BasicStroke stroke() {
    float[] dashes = dashed ? new float[] {6, 4} : null;
    return new BasicStroke(1.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 10, dashes, 0);
  }
}
