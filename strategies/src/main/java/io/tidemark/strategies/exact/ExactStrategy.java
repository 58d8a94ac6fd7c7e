package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.exact.Chain.ROOM;
import static io.tidemark.strategies.kernel.Kernel.CHUNK;
import static io.tidemark.strategies.kernel.RunningMax.MARGIN;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.KernelStrategy;
import io.tidemark.strategies.kernel.Kernels;
import io.tidemark.strategies.kernel.RunningMax;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** {@code exact}: the reference's answers, from a local copy of W that is published once. */
public final class ExactStrategy extends KernelStrategy {
  /*
   * Call the bound L, minAdvance A, and the greatest time so far M. A record moves W only if it is
   * above the ceiling, W + L + A, and the ceiling then becomes its time + A. Each such step depends
   * on the one before, so speed comes from taking few of them. Two facts allow that:
   *
   *   W lies in the band [M - L - A, M - L], so M alone settles a record outside the band.
   *   A jump, a record above M + A, always moves W, so the steps before it can be left out.
   *
   * A batch is cut into chunks, and PathChoice says which path each takes:
   *
   *   walk   while W moves seldom: blocks of records meet a constant W.
   *   Skim   shows cheaply that nothing is late up to a jump near the end.
   *   Sweep  finds M at every record with vectors, and takes steps only for the band and the end.
   *   Chain  takes every step, with a conditional move. It also has the walks for scalar code.
   *
   * A column is read a chunk at a time, so that the copy stays in the first-level cache, and its
   * nulls get StandIns.
   *
   * Every chunk starts and ends with the reference's W, so the choice changes only the speed. The
   * inherited walk takes any input: it saturates, and reads the clock. The other paths do neither.
   * They work on the plain ceiling, and leave to the walk what they cannot take.
   *
   * With other writers on the manager, the batch is judged as if their advances came after it.
   * advanceTo then keeps whichever W is greater.
   */

  private final long maxLateness;
  private final long minAdvance;
  private final long span;
  private final PathChoice choice;
  private final Skim skim;
  private final Chain chain;
  private @Nullable Sweep sweep;
  private boolean kernelIsFinal;

  /** Without a kernel, it takes the scalar one until {@link Kernels#bestIsDue}. */
  public ExactStrategy(WatermarkManager manager, @Nullable Kernel kernel) {
    super(manager, Kernels.SCALAR);
    maxLateness = manager.config().maxLatenessUnits();
    minAdvance = manager.config().minAdvanceUnits();
    span = EventTime.plus(maxLateness, minAdvance);
    choice = new PathChoice(minAdvance);
    skim = new Skim(maxLateness, minAdvance);
    chain = new Chain(minAdvance, span);
    if (kernel != null || Kernels.bestIsDue()) {
      keep(kernel != null ? kernel : Kernels.best());
    }
  }

  private void keep(Kernel kernel) {
    use(kernel);
    RunningMax runningMax = kernel.runningMax();
    sweep = runningMax == null ? null : new Sweep(runningMax, maxLateness, minAdvance);
    kernelIsFinal = true;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    if (length == 1 && times[offset] <= manager.knownFutureLimit()) {
      processOne(times[offset], result);
      return;
    }
    int end = offset + length;
    long found = manager.currentWatermark();
    if (length < Kernel.BLOCK && length > 0 && hasRoom(found)) {
      // So short a batch is mostly overhead, and this way has the least.
      result.begin(length);
      chain.ceiling = found + span;
      long limit = lesser(manager.knownFutureLimit(), 3 * ROOM);
      if (times[end - 1] != NO_TIME
          && chain.follow(times, offset, end, limit, offset, result) == end) {
        long after = chain.ceiling - span;
        manager.noteEventTime(times[end - 1]);
        manager.countLate(result.lateCount());
        result.end(after == found ? 0 : 1, after != found && manager.advanceTo(after) ? 1 : 0, 0);
        return;
      }
    }
    begin(length, result);
    watermark = found;
    judge(times, offset, end, offset, result);
    publish(found, lastUsableTime(times, offset, end), result);
  }

  // A local W saves nothing on one record, and setting it up costs half as much again.
  private void processOne(long time, BatchResult result) {
    result.begin(1);
    int moves = manager.update(time) ? 1 : 0;
    if (manager.isLate(time).late()) {
      result.markLate(0);
    }
    result.end(moves, moves, 0);
  }

  @Override
  public void process(TimeColumn column, BatchResult result) {
    int size = column.size();
    // The first read checks the whole column, so it comes before anything changes.
    long[] times = column.readValues(0, Math.min(size, CHUNK));
    begin(size, result);
    long found = manager.currentWatermark();
    watermark = found;
    long lastTime = NO_TIME;
    for (int first = 0, count; first < size; first += count) {
      count = Math.min(size - first, CHUNK);
      if (first > 0) {
        times = column.readValues(first, count);
      }
      if (!column.hasValidity()) {
        judge(times, 0, count, -first, result);
      } else if (!judgeWithNulls(times, count, column.readNulls(first, count), first, result)) {
        continue;
      }
      long last = lastUsableTime(times, 0, count);
      lastTime = last == NO_TIME ? lastTime : last;
    }
    publish(found, lastTime, result);
  }

  /** Returns whether any record of the chunk is not null. */
  private boolean judgeWithNulls(
      long[] times, int count, long[] nulls, int first, BatchResult result) {
    if (!StandIns.fill(times, count, nulls)) {
      return false;
    }
    int futureBefore = future;
    int lateBefore = result.lateCount();
    judge(times, 0, count, -first, result);
    if (result.lateCount() != lateBefore) {
      result.unmarkLate(first, count, nulls);
    }
    if (future != futureBefore) {
      future -= StandIns.countAbove(times, count, nulls, futureLimit);
    }
    return true;
  }

  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    if (!(records instanceof RandomAccess) || choice.manyLate()) {
      super.process(records, timeOf, result);
      return;
    }
    int size = records.size();
    begin(size, result);
    long found = manager.currentWatermark();
    watermark = found;
    chain.steps = 0;
    chain.lastTaken = NO_TIME;
    for (int i = 0; i < size; i++) {
      if (startChain()) {
        i =
            choice.walks()
                ? chain.walkList(records, timeOf, i, limit(), result)
                : chain.followList(records, timeOf, i, limit(), result);
        watermark = chain.ceiling - span;
      } else {
        chain.stoppedAt = timeOf.applyAsLong(records.get(i));
      }
      if (i < size) {
        renewCeiling();
        judgeOne(chain.stoppedAt, i, result);
        chain.lastTaken = isUsable(chain.stoppedAt) ? chain.stoppedAt : chain.lastTaken;
      }
    }
    choice.note(size, result.lateCount(), chain.steps, watermark - (double) found);
    publish(found, chain.lastTaken, result);
  }

  /** Judges {@code times[start..end)}. A record's index in the result is its own less offset. */
  private void judge(long[] times, int start, int end, int offset, BatchResult result) {
    for (int from = start, to; from < end; from = to) {
      // Only the inherited walk can find a first W, and it should not go on for long.
      to =
          from
              + choice.nextChunk(
                  Math.min(end - from, watermark == NO_TIME ? Kernel.BLOCK - 1 : CHUNK));
      long before = watermark;
      int lateBefore = result.lateCount();
      chain.steps = 0;
      limitFor(times[to - 1]); // A sparse stream passes the known limit in every batch.
      int next =
          choice.walks()
              ? walkScalar(times, from, to, offset, result)
              : takeFastPath(times, from, to, offset, result);
      if (next < to) {
        renewCeiling();
        walk(times, next, to, offset, result);
      }
      int sample =
          choice.note(
              to - from, result.lateCount() - lateBefore, chain.steps, watermark - (double) before);
      if (sample > 0 && !kernelIsFinal) {
        Kernels.countScalar(sample);
        if (Kernels.bestIsDue()) {
          keep(Kernels.best());
        }
      }
    }
  }

  /** Walks a chunk unless there are vectors for that, and returns how far it got. */
  private int walkScalar(long[] times, int from, int to, int offset, BatchResult result) {
    if (kernel().vectorBits() > 0 || !startChain()) {
      return from;
    }
    int next;
    if (!choice.manyLate() && choice.fours.isDue()) {
      chain.stops = 0;
      next = chain.walkFours(times, from, to, limit(), offset, result);
      choice.fours.note(PathChoice.fewStops(chain.stops, to - from));
    } else {
      next = chain.followWithMasks(true, times, from, to, limit(), offset, result);
    }
    watermark = chain.ceiling - span;
    return next;
  }

  /** Judges a chunk in which W moves often, and returns how far it got. */
  private int takeFastPath(long[] times, int from, int to, int offset, BatchResult result) {
    if (!startChain()) {
      return from;
    }
    long limit = limit();
    int next = from;
    if (choice.skims(to - from)) {
      // The chain then starts from a stale ceiling. That does no harm, as a jump is above any.
      next = skim.toJump(kernel(), times, from, to, chain.ceiling, limit);
      choice.skim.note(next > from);
    }
    if (next == from && sweep != null && choice.sweeps(to - from)) {
      int head = from + MARGIN + (to - from) % MARGIN;
      next = chain.follow(times, from, head, limit, offset, result);
      long raised =
          next < head
              ? Sweep.REFUSED
              : sweep.judge(times, head, to, chain.ceiling, limit, offset, result);
      choice.sweep.note(raised != Sweep.REFUSED && sweep.stepsTaken() < (to - from) / 2);
      if (raised != Sweep.REFUSED) {
        chain.ceiling = raised;
        next = to;
      }
    }
    if (choice.manyLate()) {
      next = chain.followWithMasks(false, times, next, to, limit, offset, result);
    }
    next = chain.follow(times, next, to, limit, offset, result);
    watermark = chain.ceiling - span;
    return next;
  }

  /** Hands W to the chain, if it is far from the ends of the range. */
  private boolean startChain() {
    chain.ceiling = watermark + span;
    return hasRoom(watermark);
  }

  private boolean hasRoom(long local) {
    return local + ROOM >= 0 && span < ROOM;
  }

  /** Returns the greatest time that a path other than the inherited walk may take. */
  private long limit() {
    return lesser(futureLimit, 3 * ROOM);
  }

  private void publish(long found, long lastTime, BatchResult result) {
    manager.noteEventTime(lastTime);
    if (watermark != found) {
      countUpdate(manager.advanceTo(watermark));
    }
    end(result);
  }

  @Override
  protected boolean rise(long time) {
    chain.steps++;
    setLimits(EventTime.minus(time, maxLateness));
    return false;
  }

  @Override
  protected void renewCeiling() {
    setLimits(watermark);
  }

  private void setLimits(long local) {
    watermark = local;
    ceiling =
        local == NO_TIME
            ? NO_TIME
            : lesser(EventTime.plus(EventTime.plus(local, minAdvance), maxLateness), futureLimit);
  }

  private long lastUsableTime(long[] times, int from, int to) {
    for (int i = to - 1; i >= from; i--) {
      if (isUsable(times[i])) {
        return times[i];
      }
    }
    return NO_TIME;
  }

  private boolean isUsable(long time) {
    return time != NO_TIME && time <= futureLimit;
  }

  // Not Math.min, whose branch profile is shared with all of the JVM.
  private static long lesser(long a, long b) {
    return a < b ? a : b;
  }
}
