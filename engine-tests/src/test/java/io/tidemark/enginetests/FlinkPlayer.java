package io.tidemark.enginetests;

import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.function.SerializableFunction;

/**
 * Stands for a job's source: it plays a trace through {@link FlinkSplits} on the trace's clock,
 * with the job's own watermark strategy and interval.
 */
final class FlinkPlayer<T> extends AbstractStreamOperator<T>
    implements OneInputStreamOperator<Integer, T> {
  private static final long serialVersionUID = 1;

  // Static, since the operator reaches the cluster as a serialised copy.
  private static volatile AdviceTrial playing;

  private final WatermarkStrategy<T> strategy;
  private final SerializableFunction<TraceEvent, T> recordOf;

  private FlinkPlayer(WatermarkStrategy<T> strategy, SerializableFunction<TraceEvent, T> recordOf) {
    this.strategy = strategy;
    this.recordOf = recordOf;
  }

  static void load(AdviceTrial trial) {
    playing = trial;
  }

  static Layout layout() {
    return playing.layout();
  }

  static <T> SingleOutputStreamOperator<T> stream(
      StreamExecutionEnvironment env,
      WatermarkStrategy<T> strategy,
      TypeInformation<T> type,
      SerializableFunction<TraceEvent, T> recordOf) {
    return env.fromData(0).transform("splits", type, new FlinkPlayer<>(strategy, recordOf));
  }

  @Override
  public void processElement(StreamRecord<Integer> start) throws Exception {
    long interval = getExecutionConfig().getAutoWatermarkInterval();
    FlinkSplits<T> splits = new FlinkSplits<>(playing.trace(), strategy, interval);
    Trace.Listener task =
        new Trace.Listener() {
          @Override
          public void read(TraceEvent event) {
            emit(
                splits.read(
                    event.partition(), recordOf.apply(event), layout().kafkaTimestamp(event)));
          }

          @Override
          public void tick(long clock) {
            // An interval of 0 turns the timer off.
            if (interval > 0) {
              emit(splits.tick(clock));
            }
          }
        };
    playing.trace().play(interval, task);
  }

  @SuppressWarnings("unchecked")
  private void emit(List<Object> elements) {
    for (Object element : elements) {
      if (element instanceof Watermark watermark) {
        output.emitWatermark(watermark);
      } else if (element instanceof WatermarkStatus status) {
        output.emitWatermarkStatus(status);
      } else {
        output.collect((StreamRecord<T>) element);
      }
    }
  }
}
