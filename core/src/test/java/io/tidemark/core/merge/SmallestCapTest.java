package io.tidemark.core.merge;

import java.util.List;

/** Discarding staged watermarks cannot change the output, even if only one is kept. */
class SmallestCapTest extends MergerContract {
  @Override
  protected WatermarkMerger<String> withIds(List<String> ids) {
    return BufferedWatermarks.withIds(ids, 1);
  }
}
