package io.tidemark.reports.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A scale fitted to the values of one chart: where each lies, and which get a label. */
record Axis(Scale scale, double least, double most, List<Double> ticks, double margin) {
  /** Keeps markers off the frame. */
  private static final double MARGIN = 0.05;

  private static final int MOST_TICKS = 7;

  /** Named steps that share the whole plot among them. */
  static Axis tiles(List<String> names) {
    Scale scale = new Scale("", false, i -> names.get((int) i), names.size());
    return new Axis(scale, -0.5, names.size() - 0.5, fit(scale, 0, 0).ticks(), 0);
  }

  static Axis fit(Scale scale, double least, double most) {
    if (scale.steps() > 0) {
      List<Double> steps = IntStream.range(0, scale.steps()).mapToObj(i -> (double) i).toList();
      return new Axis(scale, -0.25, scale.steps() - 0.75, steps, MARGIN);
    }
    return scale.logarithmic()
        ? logarithmic(scale, least, most)
        : linear(scale, Math.min(0, least), Math.max(0, most));
  }

  /** From 0 at one edge of the plot to 1 at the other. */
  double place(double value) {
    double share =
        scale.logarithmic()
            ? Math.log(value / least) / Math.log(most / least)
            : (value - least) / (most - least);
    return margin + (1 - 2 * margin) * share;
  }

  String label(double tick) {
    return scale.labels().apply(tick);
  }

  private static Axis linear(Scale scale, double least, double most) {
    double top = most > least ? most : 1;
    double step = round(Math.nextDown((top - least) / (MOST_TICKS - 2)), true);
    long first = (long) Math.floor(least / step + 1e-9);
    long last = (long) Math.ceil(top / step - 1e-9);
    List<Double> ticks = new ArrayList<>();
    for (long i = first; i <= last; i++) {
      ticks.add(i * step);
    }
    return new Axis(scale, first * step, last * step, ticks, MARGIN);
  }

  /** Ticks at 1, 2 and 5 while those fit, and otherwise at powers of ten. */
  private static Axis logarithmic(Scale scale, double least, double most) {
    double bottom = round(least, false);
    double top = round(Math.max(most, 1.5 * bottom), true);
    List<Double> ticks = new ArrayList<>();
    for (double tick = bottom; tick < 1.01 * top; tick = round(1.1 * tick, true)) {
      ticks.add(tick);
    }
    if (ticks.size() > MOST_TICKS + 1) {
      long stride = (long) Math.ceil(Math.log10(top / bottom) / MOST_TICKS);
      ticks.removeIf(
          tick -> {
            double decade = Math.log10(tick);
            return Math.abs(decade - Math.rint(decade)) > 0.01 || Math.round(decade) % stride != 0;
          });
    }
    return new Axis(scale, bottom, top, ticks, MARGIN);
  }

  /** To 1, 2 or 5 times a power of ten. */
  private static double round(double value, boolean up) {
    double decade = Math.pow(10, Math.floor(Math.log10(value)));
    DoubleStream round = DoubleStream.of(1, 2, 5, 10).map(digit -> digit * decade);
    return up
        ? round.filter(r -> r >= value * (1 - 1e-9)).min().orElse(value)
        : round.filter(r -> r <= value * (1 + 1e-9)).max().orElse(value);
  }
}
