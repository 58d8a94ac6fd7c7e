package io.tidemark.simulator.tradeoff;

import io.tidemark.core.Parameter;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Late records against watermark lag at one target. The fixed bounds are those of {@code
 * per-record} with a minAdvance of 0, where the lag is the bound itself. Immutable.
 *
 * @param lateShare the target
 * @param timedRecords without future ones; every share and mean is of these
 * @param allowedLate the target in records, rounded down
 * @param capMillis maxLateness
 * @param beyondCap records whose disorder is greater than the cap
 * @param recordsAtCap records after which the bound of {@code adaptive} was the cap
 * @param bestFixed the least fixed bound that keeps to the target, in hindsight
 * @param points the adaptive strategies, and then any others
 * @param curve the fixed bounds from 0 up to the greatest disorder
 */
public record LateAgainstLag(
    double lateShare,
    long timedRecords,
    long allowedLate,
    long capMillis,
    long beyondCap,
    long recordsAtCap,
    Bound bestFixed,
    List<Point> points,
    List<Bound> curve) {

  /**
   * One strategy's figures.
   *
   * @param meanLagMillis the mean of the partition's greatest time so far minus W, after each
   *     record
   * @param matchingBoundMillis the least fixed bound that makes no more records late than it did
   */
  public record Point(String name, long late, double meanLagMillis, long matchingBoundMillis) {}

  /** Copies the lists. */
  public LateAgainstLag {
    points = List.copyOf(points);
    curve = List.copyOf(curve);
  }

  /**
   * Returns the figures of {@code adaptive}.
   *
   * @throws IllegalArgumentException if it is not among the points
   */
  public Point adaptive() {
    return points.stream()
        .filter(point -> point.name().equals(Strategies.ADAPTIVE))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("adaptive was not measured"));
  }

  /** Returns the same figures as curves, on which the fixed bounds come first. */
  public Tradeoff asTradeoff() {
    List<Tradeoff.Point> all = new ArrayList<>();
    String bound = Parameter.MAX_LATENESS.name();
    for (Bound fixed : curve) {
      double millis = (double) fixed.maxLatenessMillis();
      all.add(withoutWindows(Baselines.FIXED.name(), bound, millis, fixed.late(), millis, 1.0));
    }
    long lateAtZero = curve.isEmpty() ? 0 : curve.get(0).late();
    for (Point point : points) {
      double lag = point.meanLagMillis;
      Double score =
          Tradeoff.score(lag, (double) point.matchingBoundMillis, point.late, lateAtZero);
      boolean aims = Baselines.aimsAtAShare(point.name);
      String parameter = aims ? Parameter.LATE_SHARE.name() : "";
      all.add(withoutWindows(point.name, parameter, aims ? lateShare : 0, point.late, lag, score));
    }
    return new Tradeoff(timedRecords, capMillis, all);
  }

  private static Tradeoff.Point withoutWindows(
      String policy, String setting, double value, long late, double lag, @Nullable Double score) {
    return new Tradeoff.Point(
        policy, setting, value, late, lag, score, null, null, null, null, null, null, null);
  }
}
