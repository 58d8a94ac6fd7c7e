package io.tidemark.core;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The one setting of a strategy that {@code tradeoff} varies. Immutable.
 *
 * @param name as tables show it
 * @param values those to try; the middle one holds wherever none is chosen
 */
public record Parameter(String name, List<Double> values) {
  /** The manager's maxLateness in milliseconds, at values that suit the stream. */
  public static final Parameter MAX_LATENESS = of("maxLatenessMillis");

  /** The share of the records that may be late, from 0.1% to 5%, and usually 1%. */
  public static final Parameter LATE_SHARE = of("lateShare", 0.001, 0.002, 0.005, 0.01, 0.02, 0.05);

  /** For a strategy that has nothing to set. */
  public static final Parameter NONE = of("", 0);

  /** Throws {@link IllegalArgumentException} for a value that is not finite. */
  public Parameter {
    values = List.copyOf(values);
    if (!values.stream().allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("the values of " + name + " must be finite: " + values);
    }
  }

  /** Returns a parameter of the strategy's own. Without values it is the maxLateness. */
  public static Parameter of(String name, double... values) {
    return new Parameter(name, DoubleStream.of(values).boxed().toList());
  }

  /** Returns whether its value is the config's maxLateness. */
  public boolean isMaxLateness() {
    return values.isEmpty();
  }

  /** Returns the value that holds under this config where none is chosen. */
  public double usual(WatermarkConfig config) {
    return isMaxLateness()
        ? (double) config.maxLateness().toMillis()
        : values.get(values.size() / 2);
  }
}
