package io.tidemark.reports.stats;

import io.tidemark.core.text.Text;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/** A value and its 95% confidence interval, whose ends are NaN when there is one sample. */
public record Interval(double value, double low, double high) {
  /** The mean of independent samples, with Student's interval. */
  public static Interval ofMean(double... samples) {
    return Estimate.of(samples).interval();
  }

  /** Whether there were enough samples for an interval. */
  public boolean known() {
    return !Double.isNaN(low) && !Double.isNaN(high);
  }

  /** The interval of a function that only rises or only falls. */
  public Interval map(DoubleUnaryOperator function) {
    double a = function.applyAsDouble(low);
    double b = function.applyAsDouble(high);
    return new Interval(function.applyAsDouble(value), Math.min(a, b), Math.max(a, b));
  }

  /** Reads "412 [405, 420]", or only "412" if there is no interval worth the name. */
  public String text() {
    // Ends a million times apart say nothing, and take a line to write.
    return high > 1e6 * low && low > 0 ? Text.number(value) : text(Text::number);
  }

  /** The same, with each figure in the given form. */
  public String text(DoubleFunction<String> form) {
    return form.apply(value)
        + (known() ? " [" + form.apply(low) + ", " + form.apply(high) + "]" : "");
  }
}
