package io.tidemark.strategies.plugin;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.TimeColumn;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Stands between a plug-in's strategy and a caller that trusts its result. {@link BatchResult}
 * checks nothing, so a slip there would otherwise show as wrong figures for other strategies.
 */
final class CheckedStrategy implements BatchStrategy, Idling {
  private static final int NOT_ENDED = Integer.MIN_VALUE;

  private final String who;
  private final BatchStrategy strategy;

  CheckedStrategy(String who, BatchStrategy strategy) {
    this.who = who;
    this.strategy = strategy;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    long before = checksum(times, offset, length);
    judge(length, result, () -> strategy.process(times, offset, length, result));
    if (checksum(times, offset, length) != before) {
      throw new PluginException(who + " changed the array of times, which it may only read");
    }
  }

  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    judge(records.size(), result, () -> strategy.process(records, timeOf, result));
  }

  @Override
  public void process(TimeColumn column, BatchResult result) {
    judge(column.size(), result, () -> strategy.process(column, result));
  }

  @Override
  public void flush(BatchResult result) {
    judge(0, result, () -> strategy.flush(result));
  }

  @Override
  public long[] saveState() {
    long[] state = Plugin.call(who, strategy::saveState);
    if (state == null) {
      throw new PluginException(who + " returned null from saveState()");
    }
    return state;
  }

  @Override
  public void restoreState(long[] state) {
    run(() -> strategy.restoreState(state));
  }

  @Override
  public boolean isIdle() {
    return strategy instanceof Idling idling && idling.isIdle();
  }

  private void judge(int records, BatchResult result, Runnable code) {
    // What the last batch left must not pass for an answer.
    result.begin(0);
    result.end(NOT_ENDED, 0, 0);
    run(code);
    if (result.size() != records) {
      throw new PluginException(
          who
              + " left a result of "
              + result.size()
              + " records for a batch of "
              + records
              + "; call result.begin(length) first");
    }
    if (result.updates() == NOT_ENDED) {
      throw new PluginException(who + " left its result unfinished; call result.end(...) last");
    }
    if ((result.updates() | result.advances() | result.futureCount()) < 0) {
      throw new PluginException(who + " gave result.end(...) a negative count");
    }
    if (lateWithinBatch(result) != result.lateCount()) {
      throw new PluginException(
          who + " marked a record late twice, or one outside the batch; indexes count from 0");
    }
  }

  private void run(Runnable code) {
    try {
      code.run();
    } catch (Throwable e) {
      throw PluginException.threw(who, e);
    }
  }

  private static int lateWithinBatch(BatchResult result) {
    int late = 0;
    for (int i = result.nextLate(0); i >= 0 && i < result.size(); i = result.nextLate(i + 1)) {
      late++;
    }
    return late;
  }

  private static long checksum(long[] times, int offset, int length) {
    long sum = 0;
    for (int i = offset; i < offset + length; i++) {
      sum = Long.rotateLeft(sum * 0x9E3779B97F4A7C15L, 29) + times[i];
    }
    return sum;
  }
}
