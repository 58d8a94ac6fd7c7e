package io.tidemark.conformance.strategy;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.Watchdog;
import io.tidemark.conformance.manager.ManagerSetup;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkManager;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** Several threads on one manager, each with its own strategy and its own part of one stream. */
final class ThreadRound {
  private static final long CLOCK = 1_000_000_000;
  private static final long FAR_FUTURE = 3 * CLOCK;

  private final StrategyFactory factory;
  private final boolean approximate;
  private final ManagerSetup setup;
  private final WatermarkManager manager;
  private final AtomicLong streamTime = new AtomicLong(1_000_000);
  private final LongAccumulator greatestTime = new LongAccumulator(Math::max, NO_TIME);
  private final LongAdder late = new LongAdder();
  private final LongAdder future = new LongAdder();

  ThreadRound(StrategyFactory factory, boolean approximate, ManagerSetup setup) {
    this.factory = factory;
    this.approximate = approximate;
    this.setup = setup;
    // Giving way in the middle of a batch makes threads overlap even on one core.
    this.manager = new WatermarkManager(0, setup.config(), () -> afterOthers(CLOCK), warning -> {});
  }

  void run(int threads, int batches, SplittableRandom random)
      throws InterruptedException, ExecutionException {
    CyclicBarrier start = new CyclicBarrier(threads);
    List<FutureTask<Boolean>> writers = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      BatchStrategy strategy = factory.create(manager);
      SplittableRandom own = random.split();
      writers.add(
          new FutureTask<>(
              () -> {
                start.await();
                write(strategy, batches, own);
                return true;
              }));
    }
    writers.forEach(writer -> Watchdog.daemon(writer).start());
    for (FutureTask<Boolean> writer : writers) {
      writer.get();
    }
    judgeTheEnd();
  }

  private void write(BatchStrategy strategy, int batches, SplittableRandom random) {
    BatchResult result = new BatchResult();
    long seen = NO_TIME;
    for (int batch = 0; batch < batches; batch++) {
      long[] times = batch(random);
      long before = readWatermark(seen);
      strategy.process(times, 0, times.length, result);
      seen = readWatermark(before);
      for (int i = 0; i < times.length; i++) {
        judge(times[i], result.isLate(i), before, seen);
      }
      late.add(result.lateCount());
    }
    strategy.flush(result);
  }

  private long[] batch(SplittableRandom random) {
    long[] times = new long[random.nextInt(1, random.nextInt(8) == 0 ? 1_000 : 40)];
    long first = streamTime.getAndAdd(times.length);
    for (int i = 0; i < times.length; i++) {
      int kind = random.nextInt(50);
      if (kind == 0) {
        times[i] = NO_TIME;
      } else if (kind == 1 && setup.maxFutureSkew() != ManagerSetup.OFF) {
        times[i] = FAR_FUTURE;
        future.increment();
      } else {
        times[i] = first + i - (kind < 15 ? random.nextLong(2 * setup.maxLateness() + 10) : 0);
        greatestTime.accumulate(times[i]);
      }
    }
    return times;
  }

  private long readWatermark(long seen) {
    long watermark = manager.currentWatermark();
    if (watermark < seen) {
      throw new Breach(
          Rule.NEVER_FALLS, "the watermark", "at least " + seen, Times.words(watermark));
    }
    return watermark;
  }

  /** Whatever the others did, W stood between these two while the record was judged. */
  private void judge(long time, boolean isLate, long before, long after) {
    boolean mayBeLate = time != NO_TIME && time != FAR_FUTURE && time < after;
    if (isLate ? !mayBeLate : mayBeLate && time < before && !approximate) {
      String between = Times.words(before) + " to " + Times.words(after);
      throw new Breach(
          Rule.SHARED_MANAGER,
          "the record "
              + Times.words(time)
              + ", in a batch that saw the watermark go from "
              + between,
          isLate ? "on time" : "late",
          isLate ? "late" : "on time");
    }
  }

  private void judgeTheEnd() {
    Rule rule = Rule.SHARED_MANAGER;
    Breach.unlessEqual(rule, "the late count", late.sum(), manager.metrics().late());
    Breach.unlessEqual(rule, "the future count", future.sum(), manager.metrics().future());
    long most = approximate ? CLOCK : Times.moved(greatestTime.get(), -setup.maxLateness());
    long least = approximate ? NO_TIME : Times.moved(most, -setup.minAdvance());
    long watermark = manager.currentWatermark();
    if (watermark < least || watermark > most) {
      String range = (least == NO_TIME ? "at most " : "from " + least + " to ") + Times.words(most);
      throw new Breach(rule, "the final watermark", range, Times.words(watermark));
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Only a hint: nothing depends on it being taken.
  private static long afterOthers(long value) {
    Thread.yield();
    return value;
  }
}
