package io.tidemark.strategies;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A strategy on a manager of its own, with a clock that the test sets. */
final class Harness {
  enum Form {
    SLICE,
    LIST,
    BYTES,
    LONGS;

    void judge(long[] times, BatchStrategy strategy, BatchResult result) {
      switch (this) {
        case SLICE -> {
          // Reading past either end of the slice would move the watermark or mark a record.
          long[] padded = new long[times.length + 80];
          Arrays.setAll(padded, i -> i % 2 == 0 ? Long.MAX_VALUE : Long.MIN_VALUE + 1);
          System.arraycopy(times, 0, padded, 37, times.length);
          strategy.process(padded, 37, times.length, result);
        }
        case LIST ->
            strategy.process(Arrays.stream(times).boxed().toList(), Long::longValue, result);
        case BYTES, LONGS -> strategy.process(Columns.of(times, this == LONGS), result);
      }
    }
  }

  static final List<TimeUnit> UNITS =
      List.of(TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

  /** Everything that can be seen after a batch. */
  record Outcome(
      List<Integer> late, int future, int updates, int advances, WatermarkMetrics metrics) {}

  final WatermarkManager manager;
  final BatchStrategy strategy;
  final BatchResult result = new BatchResult();
  long clock;
  int clockReads;

  Harness(String name, WatermarkConfig config, StrategySettings settings) {
    manager =
        new WatermarkManager(
            0,
            config,
            () -> {
              clockReads++;
              return clock;
            },
            warning -> {});
    strategy = Strategies.factory(name, settings).create(manager);
  }

  static Stream<KernelChoice> kernels() {
    return Stream.of(KernelChoice.SCALAR, KernelChoice.VECTOR).filter(KernelChoice::isAvailable);
  }

  Outcome batch(Form form, long now, long... times) {
    boolean setBack = now < clock;
    clock = now;
    if (setBack) {
      manager.readFutureLimit(); // A strategy need not notice that by itself.
    }
    form.judge(times, strategy, result);
    return outcome();
  }

  Outcome outcome() {
    List<Integer> late = IntStream.range(0, result.size()).filter(result::isLate).boxed().toList();
    if (late.size() != result.lateCount()) {
      throw new AssertionError(result.lateCount() + " counted late, but marked " + late);
    }
    return new Outcome(
        late, result.futureCount(), result.updates(), result.advances(), manager.metrics());
  }
}
