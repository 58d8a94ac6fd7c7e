package io.tidemark.enginetests;

import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.operators.source.CollectingDataOutput;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperatorBuilder;
import org.apache.flink.streaming.runtime.watermarkstatus.StatusWatermarkValve;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.Collector;

/**
 * Flink's DataStream API: the watermarks of a source with splits, through the valve into the window
 * operator.
 */
record FlinkOperators(boolean taskForEach) implements RealEngine {
  @Override
  public List<String> deployment() {
    return List.of("--source-tasks", taskForEach ? "4" : "1");
  }

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public Outcome run(Trial trial) throws Exception {
    Setup job = trial.job();
    WindowResults results = new WindowResults(trial);
    try (var windows = windowOperator(job)) {
      windows.open();
      long interval = job.emitInterval().orElseThrow();
      int[] partitions = trial.trace().partitions();
      List<FlinkSplits<TraceEvent>> tasks =
          (taskForEach
                  ? IntStream.range(0, partitions.length).mapToObj(p -> new int[] {p})
                  : Stream.of(partitions))
              .map(own -> new FlinkSplits<>(trial.trace(), own, strategy(job), interval))
              .toList();
      StatusWatermarkValve valve = new StatusWatermarkValve(tasks.size());
      CollectingDataOutput<Object> merged = new CollectingDataOutput<>();
      Trace.Listener task =
          new Trace.Listener() {
            @Override
            public void read(TraceEvent event) throws Exception {
              tasks
                  .get(taskForEach ? event.partition() : 0)
                  .read(event.partition(), event, event.time());
              windows.processElement(Tuple2.of(event.key(), event.line()), event.time());
            }

            @Override
            public void tick(long clock) throws Exception {
              for (int id = 0; id < tasks.size(); id++) {
                for (Object emitted : tasks.get(id).tick(clock)) {
                  if (emitted instanceof Watermark watermark) {
                    valve.inputWatermark(watermark, id, merged);
                  } else if (emitted instanceof WatermarkStatus status) {
                    valve.inputWatermarkStatus(status, id, merged);
                  }
                }
              }
              for (Object emitted : merged.getEvents()) {
                if (emitted instanceof Watermark watermark) {
                  windows.processWatermark(watermark);
                }
              }
              merged.getEvents().clear();
              for (Tuple2<Long, String> result : windows.extractOutputValues()) {
                results.add(result.f0, result.f1);
                results.closed(result.f0, clock);
              }
              windows.getOutput().clear();
            }
          };
      trial.trace().play(interval, task);
      // The windows that are still open show which records they kept.
      windows.processWatermark(Watermark.MAX_WATERMARK);
      windows.extractOutputValues().forEach(result -> results.add(result.f0, result.f1));
    }
    // With allowed lateness a window fires before it closes, and perhaps several times.
    return job.allowedLateness() == 0 ? results.dropsAndClosedWindows() : results.dropsOnly();
  }

  private static WatermarkStrategy<TraceEvent> strategy(Setup job) {
    WatermarkStrategy<TraceEvent> bounded =
        WatermarkStrategy.forBoundedOutOfOrderness(ofMillis(job.bound()));
    return job.idleTimeout() == 0 ? bounded : bounded.withIdleness(ofMillis(job.idleTimeout()));
  }

  /** It takes a key and a line, and gives a window's end and its lines. */
  private static KeyedOneInputStreamOperatorTestHarness<
          String, Tuple2<String, Integer>, Tuple2<Long, String>>
      windowOperator(Setup job) throws Exception {
    WindowAssigner<Object, TimeWindow> assigner = assigner(job.windows());
    KeySelector<Tuple2<String, Integer>, String> key = record -> record.f0;
    WindowOperatorBuilder<Tuple2<String, Integer>, String, TimeWindow> builder =
        new WindowOperatorBuilder<>(
            assigner,
            assigner.getDefaultTrigger(),
            new ExecutionConfig(),
            Types.TUPLE(Types.STRING, Types.INT),
            key,
            Types.STRING);
    builder.allowedLateness(ofMillis(job.allowedLateness()));
    return new KeyedOneInputStreamOperatorTestHarness<>(
        builder.apply(new ListLines()), key, Types.STRING);
  }

  private static WindowAssigner<Object, TimeWindow> assigner(WindowShape windows) {
    return switch (windows.kind()) {
      case TUMBLING ->
          TumblingEventTimeWindows.of(ofMillis(windows.size()), ofMillis(windows.offset()));
      case HOPPING ->
          SlidingEventTimeWindows.of(
              ofMillis(windows.size()), ofMillis(windows.slide()), ofMillis(windows.offset()));
      case SESSION -> EventTimeSessionWindows.withGap(ofMillis(windows.size()));
    };
  }

  private static final class ListLines
      implements WindowFunction<Tuple2<String, Integer>, Tuple2<Long, String>, String, TimeWindow> {
    private static final long serialVersionUID = 1;

    @Override
    public void apply(
        String key,
        TimeWindow window,
        Iterable<Tuple2<String, Integer>> records,
        Collector<Tuple2<Long, String>> out) {
      String lines =
          StreamSupport.stream(records.spliterator(), false)
              .map(record -> record.f1.toString())
              .collect(joining(","));
      out.collect(Tuple2.of(window.getEnd(), lines));
    }
  }
}
