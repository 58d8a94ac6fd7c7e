package io.tidemark.reports.chart;

import java.util.Collection;
import java.util.List;

/**
 * The styles of one run. A subject that is not built in gets a colour that no other has. That
 * depends only on the set of names, so every chart and every redrawing agrees. Immutable.
 */
public final class SeriesStyles {
  private final List<String> strangers;

  private SeriesStyles(List<String> strangers) {
    this.strangers = strangers;
  }

  /** The styles for these names, in any order and with any repeats. */
  public static SeriesStyles of(Collection<String> names) {
    return new SeriesStyles(
        names.stream().filter(n -> SeriesStyle.known(n).isEmpty()).distinct().sorted().toList());
  }

  /** The style of one of the run's names, or of a built-in one. */
  public SeriesStyle get(String name) {
    return strangers.contains(name)
        ? SeriesStyle.spare(strangers.indexOf(name))
        : SeriesStyle.of(name);
  }
}
