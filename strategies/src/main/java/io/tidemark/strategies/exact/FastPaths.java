package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.kernel.Kernel.CHUNK;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.RunningMax;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the path for a chunk in which W moves often. {@link ExactStrategy} tells the design. */
final class FastPaths {
  /** A path's answer for a chunk that it does not take. */
  static final long REFUSED = NO_TIME;

  // On fewer records, setting up a skim or a sweep costs more than it saves.
  private static final int LEAST_TO_SKIP_STEPS = 192;

  // The paths add and subtract without saturating. This leaves room for nanoseconds until 2189.
  private static final long ROOM = 1L << 61;

  // The result's workspace has three parts of a chunk each: the chain's notes or the running
  // maxima, the vector loops' words, and a copy of the chunk without its future records.
  private static final int COPY = RunningMax.WORKSPACE;

  private final Kernel kernel;
  private final LongUnaryOperator limitFor;
  private final long span;
  private final Skim skim;
  private final @Nullable Sweep sweep;
  private final Chain chain;
  private int futureRecords;

  FastPaths(Kernel kernel, long maxLateness, long minAdvance, LongUnaryOperator limitFor) {
    RunningMax runningMax = kernel.newRunningMax();
    this.kernel = kernel;
    this.limitFor = limitFor;
    this.span = EventTime.plus(maxLateness, minAdvance);
    this.skim = new Skim(kernel, maxLateness, minAdvance);
    this.sweep = runningMax == null ? null : new Sweep(runningMax, maxLateness, minAdvance);
    this.chain = new Chain(kernel, maxLateness, minAdvance);
  }

  /**
   * Marks the late records of the chunk {@code times[from..to)} and returns W after it, or marks
   * none and returns {@link #REFUSED}.
   *
   * @param maySkipSteps whether the skim and the sweep may be tried
   * @param first the index that {@code times[from]} has in the result
   */
  long judge(
      long[] times,
      int from,
      int to,
      long watermark,
      long futureLimit,
      boolean maySkipSteps,
      int first,
      BatchResult result) {
    if (!hasRoom(watermark, span)) {
      return REFUSED;
    }
    long ceiling = watermark + span;
    long limit = Math.min(futureLimit, Long.MAX_VALUE - span);
    boolean skip = maySkipSteps && to - from >= LEAST_TO_SKIP_STEPS;
    // A wrong clock stays wrong, so after a chunk with future records expect more.
    long raised =
        futureRecords > 0 ? REFUSED : choose(times, from, to, ceiling, limit, skip, first, result);
    if (raised == REFUSED) {
      futureLimit = limitFor.applyAsLong(kernel.max(times, from, to));
      limit = Math.min(futureLimit, Long.MAX_VALUE - span);
      long[] copy = result.workspace(COPY + CHUNK);
      futureRecords = copyWithFutureUntimed(times, from, to, futureLimit, copy);
      raised = choose(copy, COPY, COPY + to - from, ceiling, limit, skip, first, result);
    }
    return raised == REFUSED ? REFUSED : raised - span;
  }

  /** Returns whether W, and the ceiling {@code span} above it, are far from the range's ends. */
  static boolean hasRoom(long watermark, long span) {
    return span < ROOM && watermark > -ROOM && watermark < 3 * ROOM;
  }

  /** Returns how many records of the chunk that {@link #judge} just took were future. */
  int futureRecords() {
    return futureRecords;
  }

  private long choose(
      long[] times,
      int from,
      int to,
      long ceiling,
      long limit,
      boolean skip,
      int first,
      BatchResult result) {
    int next = skip ? skim.toJump(times, from, to, ceiling, limit) : from;
    if (skip
        && next == from
        && sweep != null
        && (chain.expectsManyLate() || sweep.isQuick(times[to - 1], ceiling))) {
      long raised = sweep.judge(times, from, to, ceiling, limit, first, result);
      if (raised != REFUSED) {
        return raised;
      }
    }
    // After a skim this ceiling is stale. That does no harm, as the next record is above any.
    return chain.judge(times, next, to, ceiling, limit, first + next - from, result);
  }

  private static int copyWithFutureUntimed(
      long[] times, int from, int to, long futureLimit, long[] copy) {
    System.arraycopy(times, from, copy, COPY, to - from);
    int future = 0;
    for (int i = COPY; i < COPY + to - from; i++) {
      if (copy[i] > futureLimit) {
        copy[i] = NO_TIME;
        future++;
      }
    }
    return future;
  }
}
