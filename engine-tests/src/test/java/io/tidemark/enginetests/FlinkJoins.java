package io.tidemark.enginetests;

import static java.time.Duration.ofMillis;

import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AbstractRichFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.operators.co.IntervalJoinOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedJoinCondition;
import org.apache.flink.table.runtime.generated.JoinCondition;
import org.apache.flink.table.runtime.operators.join.temporal.TemporalRowTimeJoinOperator;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.util.Collector;

/**
 * Flink's joins, with a source for each of two partitions. A record is dropped if it is in no
 * result, so the trace must give each a partner.
 */
record FlinkJoins(boolean temporal) implements RealEngine {
  private static final InternalTypeInfo<RowData> ROW =
      InternalTypeInfo.ofFields(new BigIntType(), new BigIntType());

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public List<String> deployment() {
    return List.of("--input-column", "p");
  }

  @Override
  public Outcome run(Trial trial) throws Exception {
    Setup job = trial.job();
    long interval = job.emitInterval().orElseThrow();
    WatermarkStrategy<TraceEvent> strategy =
        WatermarkStrategy.forBoundedOutOfOrderness(ofMillis(job.bound()));
    List<FlinkSplits<TraceEvent>> sources =
        Stream.of(0, 1)
            .map(p -> new FlinkSplits<>(trial.trace(), new int[] {p}, strategy, interval))
            .toList();
    WindowResults results = new WindowResults(trial);
    try (var join =
        new KeyedTwoInputStreamOperatorTestHarness<String, RowData, RowData, RowData>(
            operator(), row -> "k", row -> "k", Types.STRING)) {
      join.setup(
          InternalTypeInfo.ofFields(
                  new BigIntType(), new BigIntType(), new BigIntType(), new BigIntType())
              .toSerializer());
      join.open();
      trial
          .trace()
          .play(
              interval,
              new Trace.Listener() {
                @Override
                public void read(TraceEvent event) throws Exception {
                  sources.get(event.partition()).read(event.partition(), event, event.time());
                  StreamRecord<RowData> row =
                      new StreamRecord<>(
                          GenericRowData.of(event.time(), (long) event.line()), event.time());
                  if (event.partition() == 0) {
                    join.processElement1(row);
                  } else {
                    join.processElement2(row);
                  }
                }

                @Override
                public void tick(long clock) throws Exception {
                  for (Object emitted : sources.get(0).tick(clock)) {
                    join.processWatermark1((Watermark) emitted);
                  }
                  for (Object emitted : sources.get(1).tick(clock)) {
                    join.processWatermark2((Watermark) emitted);
                  }
                }
              });
      join.processBothWatermarks(Watermark.MAX_WATERMARK);
      join.extractOutputValues()
          .forEach(row -> results.add(0, row.getLong(1) + "," + row.getLong(3)));
    }
    // A version that no record asks for is not lost.
    trial.trace().events().stream()
        .filter(event -> temporal && event.partition() == 1)
        .forEach(event -> results.add(0, "" + event.line()));
    return results.dropsOnly();
  }

  private TwoInputStreamOperator<RowData, RowData, RowData> operator() {
    long hour = 3_600_000;
    return temporal
        ? new TemporalRowTimeJoinOperator(ROW, ROW, new Always(), 0, 0, 0, 0, false)
        : new IntervalJoinOperator<String, RowData, RowData, RowData>(
            -hour,
            hour,
            true,
            true,
            null,
            null,
            ROW.toSerializer(),
            ROW.toSerializer(),
            new Pair());
  }

  private static final class Pair extends ProcessJoinFunction<RowData, RowData, RowData> {
    private static final long serialVersionUID = 1;

    @Override
    public void processElement(
        RowData left, RowData right, Context context, Collector<RowData> out) {
      out.collect(
          GenericRowData.of(left.getLong(0), left.getLong(1), right.getLong(0), right.getLong(1)));
    }
  }

  private static final class Always extends GeneratedJoinCondition {
    private static final long serialVersionUID = 1;

    Always() {
      super("", "", new Object[0]);
    }

    @Override
    public JoinCondition newInstance(ClassLoader loader) {
      return new Matching();
    }
  }

  private static final class Matching extends AbstractRichFunction implements JoinCondition {
    private static final long serialVersionUID = 1;

    @Override
    public boolean apply(RowData left, RowData right) {
      return true;
    }
  }
}
