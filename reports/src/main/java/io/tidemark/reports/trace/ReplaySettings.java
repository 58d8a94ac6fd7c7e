package io.tidemark.reports.trace;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.reports.table.Text;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a replay ran with. {@code window} is null unless window drops were counted. */
public record ReplaySettings(WatermarkConfig config, int batchSize, @Nullable Duration window) {
  String describe() {
    return "maxLateness "
        + Spans.exact(config.maxLateness().toMillis())
        + ", minAdvance "
        + Spans.exact(config.minAdvance().toMillis())
        + config
            .maxFutureSkew()
            .map(skew -> ", maxFutureSkew " + Spans.exact(skew.toMillis()))
            .orElse("")
        + ", batches of "
        + Text.count(batchSize);
  }
}
