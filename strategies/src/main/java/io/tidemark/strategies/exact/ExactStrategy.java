package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.exact.FastPaths.REFUSED;
import static io.tidemark.strategies.kernel.Kernel.CHUNK;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.KernelStrategy;
import java.util.List;
import java.util.function.ToLongFunction;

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
   * A batch is cut into chunks. While W moves seldom (Pace), they take the walk, where blocks of
   * records meet a constant W. Otherwise they take the first of the FastPaths that suits them:
   *
   *   Skim   shows cheaply that nothing is late up to a jump near the end.
   *   Sweep  finds M at every record with vectors, and takes steps only for the band and the end.
   *   Chain  takes every step, without branching on it.
   *
   * A list of records is chained while its times are read, at any pace (ListChain). A column is
   * read a chunk at a time, so that the copy stays in the first-level cache, and its nulls get
   * StandIns.
   *
   * Every chunk starts and ends with the reference's W, so the choice changes only the speed. The
   * walk takes any input: it saturates, and keeps its ceiling below the future limit. The other
   * paths do neither. They work on the plain ceiling, and refuse a chunk, having changed nothing,
   * if it has a time above their limit.
   *
   * With other writers on the manager, the batch is judged as if their advances came after it.
   * advanceTo then keeps whichever W is greater.
   */

  private final long maxLateness;
  private final long minAdvance;
  private final Pace pace = new Pace();
  private final FastPaths fastPaths;
  private final ListChain listChain;
  private int rises;

  public ExactStrategy(WatermarkManager manager, Kernel kernel) {
    super(manager, kernel);
    this.maxLateness = manager.config().maxLatenessUnits();
    this.minAdvance = manager.config().minAdvanceUnits();
    this.fastPaths = new FastPaths(kernel, maxLateness, minAdvance, this::limitFor);
    this.listChain = new ListChain(maxLateness, minAdvance);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    if (length == 1 && times[offset] <= manager.knownFutureLimit()) {
      processOne(times[offset], result);
      return;
    }
    begin(times, offset, length, result);
    long found = manager.currentWatermark();
    setLimits(found);
    int end = offset + length;
    judge(times, offset, end, offset, result);
    publish(found, lastUsableTime(times, offset, end), result);
  }

  @Override
  public void process(TimeColumn column, BatchResult result) {
    int size = column.size();
    // The first read checks the whole column, so it comes before anything changes.
    long[] times = column.readValues(0, Math.min(size, CHUNK));
    begin(size, result);
    long found = manager.currentWatermark();
    setLimits(found);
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
    if (!StandIns.fill(times, count, nulls, result)) {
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

  /** Judges {@code times[start..end)}. A record's index in the result is its own less offset. */
  private void judge(long[] times, int start, int end, int offset, BatchResult result) {
    if (end - start < Kernel.BLOCK) {
      walk(times, start, end, offset, result);
    } else {
      for (int from = start, to; from < end; from = to) {
        to = from + pace.nextChunk(Math.min(end - from, CHUNK));
        judgeChunk(times, from, to, offset, result);
      }
    }
  }

  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    long found = manager.currentWatermark();
    if (!listChain.suits(records, found)) {
      super.process(records, timeOf, result);
      return;
    }
    int size = records.size();
    long[] times = listChain.read(records, timeOf, found, result);
    begin(times, 0, size, result);
    long after = listChain.judge(times, size, futureLimit, result);
    setLimits(after == REFUSED ? found : after);
    if (after == REFUSED) {
      walk(times, 0, size, 0, result);
    }
    publish(found, lastUsableTime(times, 0, size), result);
  }

  private void publish(long found, long lastTime, BatchResult result) {
    manager.noteEventTime(lastTime);
    if (watermark != found) {
      countUpdate(manager.advanceTo(watermark));
    }
    end(result);
  }

  // A local W saves nothing on one record, and setting it up costs a third as much again.
  private void processOne(long time, BatchResult result) {
    result.begin(1);
    int moves = manager.update(time) ? 1 : 0;
    if (manager.isLate(time).late()) {
      result.markLate(0);
    }
    result.end(moves, moves, 0);
  }

  private void judgeChunk(long[] times, int from, int to, int offset, BatchResult result) {
    if (pace.isFast()) {
      long after =
          fastPaths.judge(
              times, from, to, watermark, futureLimit, pace.staysFast(), from - offset, result);
      if (after != REFUSED) {
        // These paths do not count W's steps. Each is longer than minAdvance, which caps their
        // number.
        pace.note(to - from, (after - (double) watermark) / (minAdvance + 1.0));
        future += fastPaths.futureRecords();
        setLimits(after);
        return;
      }
    }
    rises = 0;
    walk(times, from, to, offset, result);
    pace.note(to - from, rises);
  }

  @Override
  protected boolean rise(long time) {
    rises++;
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
            : Math.min(EventTime.plus(EventTime.plus(local, minAdvance), maxLateness), futureLimit);
  }

  private long lastUsableTime(long[] times, int from, int to) {
    for (int i = to - 1; i >= from; i--) {
      if (times[i] != NO_TIME && times[i] <= futureLimit) {
        return times[i];
      }
    }
    return NO_TIME;
  }
}
