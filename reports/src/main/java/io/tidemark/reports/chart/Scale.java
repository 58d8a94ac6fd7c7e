package io.tidemark.reports.chart;

import java.util.List;
import java.util.function.DoubleFunction;

/**
 * How an axis places and labels values.
 *
 * @param steps how many named steps it has, or 0 if it is continuous
 */
public record Scale(String title, boolean logarithmic, DoubleFunction<String> labels, int steps) {
  /** A continuous scale with labels of the caller's. */
  public Scale(String title, boolean logarithmic, DoubleFunction<String> labels) {
    this(title, logarithmic, labels, 0);
  }

  /** Evenly spaced values, from 0. */
  public static Scale linear(String title) {
    return new Scale(title, false, ChartStyle::tick);
  }

  /** Evenly spaced powers of ten. Values of 0 or less are left out. */
  public static Scale log(String title) {
    return new Scale(title, true, ChartStyle::tick);
  }

  /** Named steps, where the value i stands for the ith name. */
  public static Scale steps(String title, List<String> names) {
    return new Scale(title, false, i -> ChartStyle.label(names.get((int) i)), names.size());
  }

  boolean shows(double value) {
    return Double.isFinite(value) && (!logarithmic || value > 0);
  }
}
