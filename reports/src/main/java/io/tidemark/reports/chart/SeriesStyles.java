package io.tidemark.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The styles of one run. A subject that is not built in gets a colour and a marker that no other
 * has. They depend only on the set of names, so every chart and every redrawing agrees. Immutable.
 */
public final class SeriesStyles {
  /**
   * What a timeline draws beside the subjects: late records, the others, and the merged watermark.
   */
  private static final List<Color> OTHER_INK =
      List.of(new Color(0xC00000), new Color(0xB0B8C2), new Color(0x666666));

  private final Map<String, SeriesStyle> spares;

  private SeriesStyles(Map<String, SeriesStyle> spares) {
    this.spares = spares;
  }

  /** The styles for these names, in any order and with any repeats. */
  public static SeriesStyles of(Collection<String> names) {
    List<String> strangers =
        names.stream().filter(n -> SeriesStyle.known(n).isEmpty()).distinct().sorted().toList();
    List<SeriesStyle> styles = spares(strangers.size());
    Map<String, SeriesStyle> spares = new HashMap<>();
    for (int i = 0; i < strangers.size(); i++) {
      spares.put(strangers.get(i), styles.get(i));
    }
    return new SeriesStyles(spares);
  }

  /** The style of one of the run's names, or of a built-in one. */
  public SeriesStyle get(String name) {
    SeriesStyle spare = spares.get(name);
    return spare == null ? SeriesStyle.of(name) : spare;
  }

  static List<SeriesStyle> spares(int count) {
    if (count == 0) {
      return List.of();
    }
    List<Color> taken = new ArrayList<>(OTHER_INK);
    taken.addAll(SeriesStyle.knownColours());
    SpareColours colours = new SpareColours(taken);
    List<SeriesStyle> styles = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      styles.add(new SeriesStyle(colours.next(), ShapeMarker.spare(n), false));
    }
    return styles;
  }
}
