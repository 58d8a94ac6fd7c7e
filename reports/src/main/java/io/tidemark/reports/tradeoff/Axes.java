package io.tidemark.reports.tradeoff;

import io.tidemark.reports.stats.Interval;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A way to weigh a policy: by its windows, or by its own watermark. */
record Axes(String id, String title, Measure loss, Measure delay, Measure score) {
  /** A figure of a point, and its name. */
  record Measure(String name, Function<Point, @Nullable Number> figure) {}

  static final Axes WINDOWS =
      new Axes(
          "loss-against-delay",
          "Loss against delay",
          new Measure("lost", Point::lost),
          new Measure("mean delay", Point::waitMeanMillis),
          new Measure("score", Point::score));
  static final Axes WATERMARK =
      new Axes(
          "late-against-lag",
          "Late records against lag",
          new Measure("late", Point::late),
          new Measure("mean lag", Point::meanLagMillis),
          new Measure("lag score", Point::lagScore));

  /** Returns those that the curves have, the more telling first. */
  static List<Axes> of(Curves curves) {
    return curves.hasWindows() ? List.of(WINDOWS, WATERMARK) : List.of(WATERMARK);
  }

  /** The geometric mean over the seeds, which is NaN if any has no score. */
  Interval score(Curves.Setting setting) {
    return setting.mean(point -> Math.log(Curves.orNaN(score.figure.apply(point)))).map(Math::exp);
  }

  double meanWait(Curves.Setting setting) {
    return setting.mean(delay.figure).value();
  }

  Interval loss(Curves.Setting setting) {
    return setting.count(loss.figure);
  }
}
