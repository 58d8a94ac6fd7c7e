package io.tidemark.jmh.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one fork measured of one cell: nanoseconds and bytes an operation.
 *
 * @param twinScores those of a second copy of the cell in the same fork
 * @param cold whether the warm-up gave up
 */
record ForkResult(
    List<Double> scores,
    @Nullable Double allocatedBytes,
    double lapBytes,
    @Nullable Double lateShare,
    @Nullable Double p50,
    @Nullable Double p99,
    @Nullable List<Double> twinScores,
    boolean cold) {

  ForkResult withTwin(ForkResult twin) {
    return new ForkResult(scores, allocatedBytes, lapBytes, lateShare, p50, p99, twin.scores, cold);
  }
}
