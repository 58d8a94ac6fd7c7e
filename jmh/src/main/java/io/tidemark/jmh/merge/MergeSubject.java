package io.tidemark.jmh.merge;

import com.hazelcast.jet.impl.execution.WatermarkCoalescer;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.List;
import java.util.stream.IntStream;

/** A merger under measurement. All four address their inputs by number, as their engines do. */
@FunctionalInterface
interface MergeSubject {
  /** Takes a watermark, and returns the one emitted or {@code Long.MIN_VALUE}. */
  long accept(int input, long watermark) throws Exception;

  static MergeSubject create(String name, int inputs) {
    return switch (name) {
      case "buffered" -> BufferedWatermarks.withIds(ids(inputs))::handleWatermarkAt;
      case "tournament" -> TournamentMerger.withIds(ids(inputs))::handleWatermarkAt;
      case "flink" -> new FlinkValve(inputs);
      case "jet" -> WatermarkCoalescer.create(inputs)::observeWm;
      default ->
          throw new IllegalArgumentException(
              "unknown merger '" + name + "'; choose from buffered, tournament, flink, jet");
    };
  }

  static List<Integer> ids(int inputs) {
    return IntStream.range(0, inputs).boxed().toList();
  }
}
