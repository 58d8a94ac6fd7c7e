package io.tidemark.reports.trace;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.reports.table.Text;
import io.tidemark.workloads.replay.RecordOrder;

/** What a replay ran with. */
public record ReplaySettings(WatermarkConfig config, int batchSize, RecordOrder order) {

  String describe() {
    return describeManager() + ", batches of " + Text.count(batchSize);
  }

  String describeManager() {
    return "maxLateness "
        + Spans.exact(config.maxLateness().toMillis())
        + ", minAdvance "
        + Spans.exact(config.minAdvance().toMillis())
        + config
            .maxFutureSkew()
            .map(skew -> ", maxFutureSkew " + Spans.exact(skew.toMillis()))
            .orElse("");
  }

  String describeOrder() {
    return order == RecordOrder.ARRIVAL ? "; in order of arrival" : "";
  }
}
