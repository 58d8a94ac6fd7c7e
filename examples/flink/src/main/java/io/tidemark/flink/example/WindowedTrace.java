package io.tidemark.flink.example;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Records;
import io.tidemark.flink.RecordWatermarks;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import java.time.Duration;
import java.util.BitSet;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.OutputTag;

/**
 * The example's dataflow: a trace's rows go in order, as one partition, through tumbling event-time
 * windows. A record is its row's index.
 */
public final class WindowedTrace {
  private static final String WINDOWS = "first row of each window";
  private static final String LATE = "late rows";

  private WindowedTrace() {}

  /** Returns the rows that the simulator expects the windows to drop. */
  public static BitSet predictLateRows(long[] times, WatermarkConfig config, FixedWindows windows) {
    BitSet dropped = new BitSet();
    Simulation.run(
        Records.of(times),
        Job.of(Engine.TIDEMARK, windows).withConfig(config),
        (block, outcome) -> {
          for (int i = 0; i < block.size; i++) {
            dropped.set((int) block.positions[i], outcome.isDropped(i));
          }
        });
    return dropped;
  }

  /** Adds the dataflow to a job. {@code times} must not be empty. */
  public static void addTo(
      StreamExecutionEnvironment env, long[] times, WatermarkConfig config, Duration window) {
    WatermarkStrategy<Long> watermarks =
        RecordWatermarks.<Long>immediate(config)
            .withTimestampAssigner((row, previous) -> times[row.intValue()]);
    OutputTag<Long> late = new OutputTag<>("late", Types.LONG);
    BitSet untimed = new BitSet();
    for (int row = 0; row < times.length; row++) {
      untimed.set(row, times[row] == NO_TIME);
    }

    env.setParallelism(1);
    SingleOutputStreamOperator<Long> windows =
        env.fromSequence(0, times.length - 1)
            .filter(row -> !untimed.get(row.intValue())) // A window would fail the job on one.
            .assignTimestampsAndWatermarks(watermarks)
            .windowAll(TumblingEventTimeWindows.of(window))
            .sideOutputLateData(late)
            .reduce(Math::min);
    windows.map(new NoteRow(WINDOWS)).sinkTo(new DiscardingSink<>());
    windows.getSideOutput(late).map(new NoteRow(LATE)).sinkTo(new DiscardingSink<>());
  }

  /** Returns how many windows the finished job closed. */
  public static int windows(JobExecutionResult result) {
    return result.<BitSet>getAccumulatorResult(WINDOWS).cardinality();
  }

  /** Returns the indexes of the rows that the finished job's windows put out as late. */
  public static BitSet lateRows(JobExecutionResult result) {
    return result.getAccumulatorResult(LATE);
  }

  private static final class NoteRow extends RichMapFunction<Long, Long> {
    private static final long serialVersionUID = 1;

    private final String name;
    private final RowSet rows = new RowSet();

    NoteRow(String name) {
      this.name = name;
    }

    @Override
    public void open(OpenContext context) {
      getRuntimeContext().addAccumulator(name, rows);
    }

    @Override
    public Long map(Long row) {
      rows.add(row);
      return row;
    }
  }
}
