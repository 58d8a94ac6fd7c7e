package io.tidemark.reports.chart;

import java.util.List;
import java.util.function.DoubleFunction;

/** How an axis places and labels values. */
public record Scale(String title, boolean logarithmic, DoubleFunction<String> labels) {
  /** Evenly spaced values. */
  public static Scale linear(String title) {
    return new Scale(title, false, ChartStyle::tick);
  }

  /** Evenly spaced powers of ten. Values of 0 or less are left out. */
  public static Scale log(String title) {
    return new Scale(title, true, ChartStyle::tick);
  }

  /** Named steps, where the value i stands for the ith name. */
  public static Scale steps(String title, List<String> names) {
    return new Scale(
        title,
        false,
        value -> {
          int step = (int) Math.round(value);
          boolean named = Math.abs(value - step) < 1e-6 && step >= 0 && step < names.size();
          return named ? ChartStyle.label(names.get(step)) : " ";
        });
  }

  boolean shows(double value) {
    return Double.isFinite(value) && (!logarithmic || value > 0);
  }
}
