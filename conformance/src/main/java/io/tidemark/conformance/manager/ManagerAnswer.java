package io.tidemark.conformance.manager;

import io.tidemark.core.WatermarkMetrics;
import java.util.List;

/**
 * What a manager did in one step, and its state after it.
 *
 * @param late the indexes of the batch's late records, rising
 */
public record ManagerAnswer(List<Integer> late, WatermarkMetrics metrics) {
  long watermark() {
    return metrics.watermark();
  }
}
