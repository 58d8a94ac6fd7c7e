package io.tidemark.simulator.freshness;

import io.tidemark.simulator.loss.Bound;
import io.tidemark.strategies.Strategies;
import java.util.List;

/**
 * What a {@link FreshnessMeter} found. The fixed bounds are those of {@code per-record} with a
 * minAdvance of 0, where the lag is the bound itself. Immutable.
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
public record Freshness(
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
  public Freshness {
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
}
