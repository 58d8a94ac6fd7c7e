package io.tidemark.conformance.manager;

import io.tidemark.core.BatchResult;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.WatermarkManager;
import java.util.List;
import java.util.stream.IntStream;

/** {@code per-record} on a manager of its own. */
final class ManagerReference {
  private final WatermarkManager manager;
  private final BatchResult result = new BatchResult();
  private long clock;

  ManagerReference(ManagerSetup setup) {
    manager = new WatermarkManager(0, setup.config(), () -> clock, warning -> {});
  }

  ManagerAnswer apply(ManagerStep step) {
    clock = step.clock();
    manager.readFutureLimit(); // The clock may have gone back.
    List<Long> records = step.isBatch() ? step.times() : List.of();
    new PerRecordStrategy(manager).process(records, Long::longValue, result);
    switch (step.op()) {
      case ADVANCE -> manager.advanceTo(step.times().get(0));
      case RESET -> manager.resetMetrics();
      default -> {} // The reference keeps no state and holds nothing back.
    }
    List<Integer> late = IntStream.range(0, records.size()).filter(result::isLate).boxed().toList();
    return new ManagerAnswer(late, manager.metrics());
  }

  long watermark() {
    return manager.currentWatermark();
  }

  long futureLimit(long now) {
    return manager.futureLimit(now);
  }
}
