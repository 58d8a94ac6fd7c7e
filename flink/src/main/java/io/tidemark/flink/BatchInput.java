package io.tidemark.flink;

import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.NoWatermarksGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.api.transformations.TimestampsAndWatermarksTransformation;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;

/** What {@link BatchWatermarks} knows of how far its input has come. */
enum BatchInput {
  /** A subtask may get several splits, so only the input's watermark tells. */
  WATERMARKED,

  /** A subtask gets one partition, in its order. */
  ONE_PARTITION;

  /**
   * Tells from the job's graph.
   *
   * @throws IllegalArgumentException if that does not show it
   */
  static BatchInput of(DataStream<?> batches) {
    RuntimeExecutionMode mode =
        batches.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
    if (mode == RuntimeExecutionMode.BATCH || isOneSequence(batches.getTransformation())) {
      return ONE_PARTITION;
    }
    if (hasWatermarks(batches.getTransformation())) {
      return WATERMARKED;
    }
    throw new IllegalArgumentException(
        "BatchWatermarks finds no watermarks from the source on its input, so it cannot know whether"
            + " a subtask reads several splits, of which the slower ones would be late. Give"
            + " forSource() or RecordWatermarks to fromSource, and assign no others after it. Or"
            + " choose: asOnePartition() if each subtask reads one split or the bound covers their"
            + " skew, followingInput() if the input's watermarks do wait for every split");
  }

  // From fromData or fromSequence, which have one split.
  private static boolean isOneSequence(Transformation<?> stream) {
    return stream.getParallelism() == 1
        && (stream instanceof SourceTransformation<?, ?, ?> source
            ? source.getSource() instanceof DataGeneratorSource
                || source.getSource() instanceof NumberSequenceSource
            : stream.getInputs().size() == 1 && isOneSequence(stream.getInputs().get(0)));
  }

  private static boolean hasWatermarks(Transformation<?> stream) {
    if (stream instanceof SourceTransformation<?, ?, ?> source) {
      return generates(source.getWatermarkStrategy());
    }
    if (stream instanceof TimestampsAndWatermarksTransformation) {
      return false; // It sees the splits already mixed.
    }
    return !stream.getInputs().isEmpty()
        && stream.getInputs().stream().allMatch(BatchInput::hasWatermarks);
  }

  // noWatermarks() is a lambda and may be wrapped, so only its generator shows it.
  private static boolean generates(WatermarkStrategy<?> strategy) {
    WatermarkGeneratorSupplier.Context nowhere =
        new WatermarkGeneratorSupplier.Context() {
          @Override
          public MetricGroup getMetricGroup() {
            return new UnregisteredMetricsGroup();
          }

          @Override
          public RelativeClock getInputActivityClock() {
            return SystemClock.getInstance();
          }
        };
    return !(strategy.createWatermarkGenerator(nowhere) instanceof NoWatermarksGenerator);
  }
}
