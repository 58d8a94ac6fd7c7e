package io.tidemark.conformance.strategy;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.manager.ManagerAnswer;
import io.tidemark.conformance.manager.ManagerStep;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Takes a strategy through one case, and watches how it behaves. */
final class StrategyRun {
  private static final int NOT_ENDED = Integer.MIN_VALUE;

  private final StrategyFactory factory;
  private final WatermarkConfig config;
  private final BatchResult result = new BatchResult();

  /** The one in use, and after a switch the other. */
  private final List<BatchStrategy> strategies = new ArrayList<>();

  private WatermarkManager manager;
  private long clock;
  private int clockReads;

  StrategyRun(StrategyFactory factory, WatermarkConfig config) {
    this.factory = factory;
    this.config = config;
    this.manager = new WatermarkManager(0, config, this::readClock, warning -> {});
    strategies.add(create());
  }

  ManagerAnswer apply(ManagerStep step) {
    List<Integer> late = List.of();
    switch (step.op()) {
      case BATCH -> {
        boolean setBack = step.clock() < clock;
        clock = step.clock();
        if (setBack) {
          manager.readFutureLimit(); // A strategy need not notice that by itself.
        }
        late =
            judge(
                step.times().size(),
                () -> Delivery.give(strategies.get(0), step.times(), step.form(), result));
      }
      case FLUSH -> late = judge(0, () -> strategies.get(0).flush(result));
      case ADVANCE -> manager.advanceTo(step.times().get(0));
      case RESET -> manager.resetMetrics();
      case RESTORE -> restore();
      case SWITCH -> {
        if (strategies.size() == 1) {
          strategies.add(create());
        }
        Collections.reverse(strategies);
      }
    }
    return new ManagerAnswer(late, manager.metrics());
  }

  private List<Integer> judge(int records, Runnable call) {
    long futureBefore = manager.metrics().future();
    clockReads = 0;
    result.end(NOT_ENDED, 0, 0);
    call.run();
    if (result.updates() == NOT_ENDED) {
      throw new Breach(Rule.RESULT, "its result", "a call of result.end(...)", "none");
    }
    Breach.unlessEqual(Rule.RESULT, "the size of its result", records, result.size());
    List<Integer> late = IntStream.range(0, records).filter(result::isLate).boxed().toList();
    Breach.unlessEqual(Rule.RESULT, "its calls of markLate", late.size(), result.lateCount());
    if (clockReads > 1) {
      throw new Breach(Rule.CLOCK_ONCE, "the readings of the clock", "at most 1", clockReads);
    }
    long future = manager.metrics().future() - futureBefore;
    if (result.futureCount() != future) {
      String counted = future + ", as the manager counted";
      throw new Breach(Rule.RESULT, "its future count", counted, result.futureCount());
    }
    if (result.advances() < 0 || result.advances() > result.updates()) {
      String most = "from 0 to its " + result.updates() + " updates";
      throw new Breach(Rule.RESULT, "its count of advances", most, result.advances());
    }
    return late;
  }

  private BatchStrategy create() {
    return Objects.requireNonNull(factory.create(manager), "create() returned null");
  }

  // The counters are carried over too, so that a judge need not know of the new manager.
  private void restore() {
    List<long[]> states = strategies.stream().map(BatchStrategy::saveState).toList();
    WatermarkMetrics saved = manager.metrics();
    manager = new WatermarkManager(0, config, this::readClock, warning -> {});
    manager.advanceTo(saved.watermark());
    manager.noteEventTime(saved.lastEventTime());
    manager.countLate(Math.toIntExact(saved.late()));
    manager.countFuture(Math.toIntExact(saved.future()));
    strategies.clear();
    for (long[] state : states) {
      BatchStrategy restored = create();
      restored.restoreState(state);
      strategies.add(restored);
    }
  }

  private long readClock() {
    clockReads++;
    return clock;
  }
}
