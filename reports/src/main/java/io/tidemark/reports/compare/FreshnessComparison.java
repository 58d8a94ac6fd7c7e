package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.simulator.freshness.Freshness;
import io.tidemark.simulator.freshness.Freshness.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares late records against lag. One may be traded for the other, within the target. */
final class FreshnessComparison {
  private FreshnessComparison() {}

  static FidelityComparison of(List<StreamFreshness> base, List<StreamFreshness> now) {
    List<String> losses = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    int compared = 0;
    for (StreamFreshness stream : base) {
      for (Point was : stream.figures().points()) {
        String name = was.name() + " on " + stream.workload();
        Point is = counterpart(stream, was, now).orElse(null);
        if (is == null) {
          missing.add("missing in NEW: late records against lag of " + name);
          continue;
        }
        compared++;
        if (isWorse(was, is, stream.figures())) {
          losses.add("%s went from %s to %s".formatted(name, describe(was), describe(is)));
        }
      }
    }
    return new FidelityComparison(compared, losses, missing, missing);
  }

  private static Optional<Point> counterpart(
      StreamFreshness stream, Point was, List<StreamFreshness> now) {
    return now.stream()
        .filter(other -> other.workload().equals(stream.workload()))
        .map(StreamFreshness::figures)
        .filter(figures -> figures.timedRecords() == stream.figures().timedRecords())
        .filter(figures -> figures.capMillis() == stream.figures().capMillis())
        .flatMap(figures -> figures.points().stream())
        .filter(point -> point.name().equals(was.name()))
        .findFirst();
  }

  private static boolean isWorse(Point was, Point is, Freshness target) {
    double lagGrowth = is.meanLagMillis() - was.meanLagMillis();
    return is.late() > was.late()
        ? is.late() > target.allowedLate() || lagGrowth > -FidelityComparison.TOLERANCE
        : is.late() == was.late() && lagGrowth > FidelityComparison.TOLERANCE;
  }

  private static String describe(Point point) {
    return "%s late at a lag of %s ms"
        .formatted(Text.count(point.late()), Text.number(point.meanLagMillis()));
  }
}
