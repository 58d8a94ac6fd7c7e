package io.tidemark.reports.tradeoff;

import io.tidemark.reports.stats.Interval;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The two ways to weigh a policy: by its windows, or by its own watermark. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Axes {
  WINDOWS(
      "loss-against-delay",
      "lost",
      "mean delay",
      "score",
      Point::lost,
      Point::waitMeanMillis,
      Point::score),
  WATERMARK(
      "late-against-lag",
      "late",
      "mean lag",
      "lag score",
      Point::late,
      Point::meanLagMillis,
      Point::lagScore);

  final String id;
  final String lossName;
  final String waitName;
  final String scoreName;
  final Function<Point, @Nullable Number> loss;
  final Function<Point, @Nullable Number> wait;
  final Function<Point, @Nullable Number> score;

  Axes(
      String id,
      String lossName,
      String waitName,
      String scoreName,
      Function<Point, @Nullable Number> loss,
      Function<Point, @Nullable Number> wait,
      Function<Point, @Nullable Number> score) {
    this.id = id;
    this.lossName = lossName;
    this.waitName = waitName;
    this.scoreName = scoreName;
    this.loss = loss;
    this.wait = wait;
    this.score = score;
  }

  /** Returns those that the curves have, the more telling first. */
  static List<Axes> of(Curves curves) {
    return curves.hasWindows() ? List.of(WINDOWS, WATERMARK) : List.of(WATERMARK);
  }

  /** The geometric mean over the seeds, which is NaN if any has no score. */
  Interval score(Curves.Setting setting) {
    return setting.mean(point -> Math.log(Curves.orNaN(score.apply(point)))).map(Math::exp);
  }

  double meanWait(Curves.Setting setting) {
    return setting.mean(wait).value();
  }

  boolean scores(Curves.Setting setting) {
    return !Double.isNaN(score(setting).value());
  }
}
