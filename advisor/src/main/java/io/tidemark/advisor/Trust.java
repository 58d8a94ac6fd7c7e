package io.tidemark.advisor;

import io.tidemark.simulator.loss.NeedLog;
import io.tidemark.simulator.loss.Target;
import java.util.Arrays;
import java.util.List;

/**
 * How far a bound can be expected to hold beyond its trace. Immutable.
 *
 * @param stretchBounds the least bound for each of up to ten equal stretches, in their order; empty
 *     if the share allows too few records to cut the trace
 * @param recordsWanted how many records it takes for the share to be ten of them, or {@code
 *     Long.MAX_VALUE} for a share of 0. A quantile that rests on fewer is mostly chance
 */
public record Trust(Holdout holdout, List<Long> stretchBounds, long recordsWanted) {
  private static final int STRETCHES = 10;
  private static final int FEWEST_ALLOWED = 10;

  /**
   * A bound fitted on the first half of the records, and tried on the second.
   *
   * @param records in the second half
   * @param late lost in the second half
   * @param holds whether those are within the share that was asked for
   */
  public record Holdout(long maxLatenessMillis, long records, long late, boolean holds) {}

  /** Copies the list. */
  public Trust {
    stretchBounds = List.copyOf(stretchBounds);
  }

  static Trust of(NeedLog needs, Target target) {
    return new Trust(
        holdout(needs, target), stretches(needs, target), target.recordsAllowing(FEWEST_ALLOWED));
  }

  private static Holdout holdout(NeedLog needs, Target target) {
    long half = needs.records() / 2;
    long rest = needs.records() - half;
    long fitted = needs.leastBounds(target::allowedOf, 0, half)[0];
    // No bound keeps a record whose need is the greatest long.
    long lost = needs.lostAt(half, new long[] {Math.min(fitted, NeedLog.NEVER - 1)})[0];
    return new Holdout(fitted, rest, lost, lost <= target.allowedOf(rest));
  }

  private static List<Long> stretches(NeedLog needs, Target target) {
    long records = needs.records();
    // A stretch that may lose nothing would give its worst record, whatever the share.
    long shortest = target.share().signum() == 0 ? 1 : target.recordsAllowing(1);
    int count = (int) Math.min(STRETCHES, records / shortest);
    if (count < 2) {
      return List.of();
    }
    long[] edges = new long[count + 1];
    Arrays.setAll(edges, i -> records * i / count);
    return Arrays.stream(needs.leastBounds(target::allowedOf, edges)).boxed().toList();
  }
}
