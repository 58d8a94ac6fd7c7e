package io.tidemark.simulator.tradeoff;

import io.tidemark.core.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loss against delay on one stream, for some policies at some settings. Immutable.
 *
 * @param timedRecords without future ones; every share and mean is of these
 * @param capMillis the maxLateness of the policies whose parameter is another
 */
public record Tradeoff(long timedRecords, long capMillis, List<Point> points) {
  /** Copies the list. */
  public Tradeoff {
    points = List.copyOf(points);
  }

  /**
   * One policy at one value of its {@link Parameter}. The last seven need windows, and a percentile
   * needs one that closed.
   *
   * @param late records below their own partition's watermark W
   * @param meanLagMillis the partition's greatest time so far minus W, after each record
   * @param lagScore that lag over the least fixed bound that makes no more records late
   * @param lost records that miss any of their windows, by the merged watermark
   * @param delayMeanMillis the clock at which a window closed minus its end
   * @param waitMeanMillis the same with the open windows that have ended, at their wait so far
   * @param score that wait over the one under the least fixed bound that loses no more records
   */
  public record Point(
      String policy,
      String parameter,
      double value,
      long late,
      double meanLagMillis,
      @Nullable Double lagScore,
      @Nullable Long lost,
      @Nullable Long windowsClosed,
      @Nullable Double delayMeanMillis,
      @Nullable Long delayP50Millis,
      @Nullable Long delayP99Millis,
      @Nullable Double waitMeanMillis,
      @Nullable Double score) {}

  /**
   * Returns a policy's wait over a fixed bound's, or null where that would flatter it: no fixed
   * bound loses as many records, or the fixed one does not wait at all.
   */
  static @Nullable Double score(double wait, double fixedWait, long lost, long lostAtZero) {
    if (lost > lostAtZero || wait < 0) {
      return null;
    }
    return wait == fixedWait
        ? Double.valueOf(1)
        : fixedWait > 0 ? Double.valueOf(wait / fixedWait) : null;
  }
}
