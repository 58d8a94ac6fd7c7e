package org.example.consumer;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.BatchWatermarks;
import io.tidemark.flink.RecordWatermarks;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;

/** Has Flink serialise a job with both kinds of watermarks, and prints its chain of operators. */
public final class FlinkUse {
  private FlinkUse() {}

  public static void main(String[] args) {
    StreamExecutionEnvironment env = new StreamExecutionEnvironment().setParallelism(1);
    WatermarkConfig config = WatermarkConfig.defaults();
    BatchWatermarks.of(config, (time, batchTime) -> time, new OutputTag<>("late", Types.LONG))
        .applyTo(env.fromSequence(0, 9).map(time -> List.of(time), Types.LIST(Types.LONG)))
        .assignTimestampsAndWatermarks(RecordWatermarks.periodic(config))
        .print();
    env.getStreamGraph().getJobGraph().getVertices().forEach(v -> System.out.println(v.getName()));
  }
}
