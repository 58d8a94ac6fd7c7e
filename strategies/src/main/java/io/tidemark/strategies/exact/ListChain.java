package io.tidemark.strategies.exact;

import static io.tidemark.strategies.exact.FastPaths.REFUSED;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.strategies.kernel.Backoff;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.Kernel;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.ToLongFunction;

/**
 * The {@link Chain}, run while a list's times are being read. Reading objects waits on memory, and
 * the steps fit into that wait; any path that starts after it adds its whole cost.
 */
final class ListChain {
  private final long minAdvance;
  private final long span;
  private final Backoff backoff = new Backoff();
  private long ceiling;
  private int listed;

  ListChain(long maxLateness, long minAdvance) {
    this.minAdvance = minAdvance;
    this.span = EventTime.plus(maxLateness, minAdvance);
  }

  /** Returns whether to {@link #read} this batch, from this W. */
  boolean suits(List<?> records, long watermark) {
    return records instanceof RandomAccess
        && records.size() >= Kernel.BLOCK
        && records.size() < Integer.MAX_VALUE / 4
        && FastPaths.hasRoom(watermark, span)
        && backoff.isDue();
  }

  /** Returns the result's workspace, which then starts with the records' times. */
  <T> long[] read(
      List<? extends T> records,
      ToLongFunction<? super T> timeOf,
      long watermark,
      BatchResult result) {
    int size = records.size();
    long[] workspace = result.workspace(2 * size);
    long minAdvance = this.minAdvance;
    long span = this.span;
    long ceiling = watermark + span;
    int listEnd = size;
    for (int i = 0; i < size; i++) {
      long time = timeOf.applyAsLong(records.get(i));
      workspace[i] = time;
      if (time + span < ceiling) {
        workspace[listEnd++] = i;
      }
      ceiling = Branchless.step(ceiling, time, minAdvance);
    }
    this.ceiling = ceiling;
    this.listed = listEnd - size;
    return workspace;
  }

  /**
   * Marks the late records of the batch just read and returns W after it. Marks none and returns
   * {@code REFUSED} if one of them may be future, or is near the top of the range.
   */
  long judge(long[] workspace, int size, long futureLimit, BatchResult result) {
    boolean taken =
        ceiling <= futureLimit && !Chain.anyWrapped(workspace, workspace, size, listed, span);
    backoff.note(taken && !Chain.areMany(listed, size));
    if (!taken) {
      return REFUSED;
    }
    Chain.markListed(workspace, workspace, size, listed, 0, result);
    return ceiling - span;
  }
}
