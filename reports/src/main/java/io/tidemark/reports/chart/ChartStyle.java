package io.tidemark.reports.chart;

import io.tidemark.core.text.Text;
import java.awt.Font;
import java.awt.font.FontRenderContext;

/** What all charts share. The type is large for the canvas, so that a phone can show it whole. */
public final class ChartStyle {
  public static final int WIDTH = 620;
  public static final int HEIGHT = 400;
  static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 15);
  private static final int LONGEST_LABEL = 24;
  private static final int LONGEST_IN_LEGEND = 40;
  static final int LINE = 22;

  private static final boolean CAN_DRAW = findsFont();

  private ChartStyle() {}

  /** Whether Java has a font, which it needs even when headless and which slim images lack. */
  public static boolean canDraw() {
    return CAN_DRAW;
  }

  /** A name for a legend, where a plug-in's is never cut, or two might read alike. */
  static String legendLabel(String name) {
    return shorten(name, LONGEST_IN_LEGEND);
  }

  /** A name cut in the middle to a length that leaves room for the data. */
  public static String label(String name) {
    return shorten(name, LONGEST_LABEL);
  }

  static String shorten(String name, int longest) {
    String line = Text.oneLine(name);
    if (line.codePointCount(0, line.length()) <= longest) {
      return line.isEmpty() ? "(empty)" : line;
    }
    int half = (longest - 1) / 2;
    return line.substring(0, line.offsetByCodePoints(0, half))
        + "…"
        + line.substring(line.offsetByCodePoints(line.length(), -half));
  }

  /** A tick label: 250, 10k, 4M. */
  public static String tick(double value) {
    double size = Math.abs(value);
    if (size >= 1e9) {
      return Text.number(value / 1e9) + "G";
    }
    if (size >= 1e6) {
      return Text.number(value / 1e6) + "M";
    }
    return size >= 1e3 ? Text.number(value / 1e3) + "k" : Text.number(size < 1e-12 ? 0 : value);
  }

  private static boolean findsFont() {
    try {
      return FONT.getStringBounds("0", new FontRenderContext(null, true, false)).getWidth() > 0;
    } catch (RuntimeException | LinkageError | InternalError noFont) {
      return false;
    }
  }
}
