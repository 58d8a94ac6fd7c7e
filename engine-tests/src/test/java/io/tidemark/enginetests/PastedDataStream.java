package io.tidemark.enginetests;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** The DataStream snippet, as a job on the embedded cluster. */
record PastedDataStream(FlinkCluster cluster, Path folder) implements PastedJob {
  static final String ASSUMED =
      "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment env,"
          + " org.apache.flink.api.connector.source.Source<org.apache.flink.types.Row, ?, ?> source";

  @Override
  public String engine() {
    return "flink";
  }

  @Override
  public String key() {
    return "flink-datastream";
  }

  @Override
  public String setting(long bound) {
    return "ness(Duration.ofMillis(" + bound + "))";
  }

  @Override
  public void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception {
    PastedJava pasted = new PastedJava(snippet, ASSUMED, "windows", folder);
    WindowedStream<Row, String, TimeWindow> windows = pasted.run(environment(trial), null);
    DataStream<Row> results =
        windows.apply(PastedDataStream::count, Types.ROW(Types.STRING, Types.LONG, Types.LONG));
    // With allowed lateness a window has several results, and the last one counts.
    Map<List<Object>, Long> last = new HashMap<>();
    for (Row row : cluster.collect(results, pasted.classes())) {
      last.put(List.of(row.getField(0), row.getField(1)), row.getFieldAs(2));
    }
    last.forEach((window, count) -> counts.add(window.get(0), count));
  }

  private static void count(String key, TimeWindow window, Iterable<Row> rows, Collector<Row> out) {
    out.collect(
        Row.of(key, window.getEnd(), StreamSupport.stream(rows.spliterator(), false).count()));
  }

  /** Given null for a source, it reads the trial's trace. */
  static StreamExecutionEnvironment environment(AdviceTrial trial) {
    FlinkPlayer.load(trial);
    return new Playing().setParallelism(1);
  }

  private static final class Playing extends StreamExecutionEnvironment {
    @Override
    @SuppressWarnings("unchecked")
    public <T> DataStreamSource<T> fromSource(
        Source<T, ?, ?> source, WatermarkStrategy<T> strategy, String name) {
      // The player starts from a source of its own.
      if (source != null) {
        return super.fromSource(source, strategy, name);
      }
      Layout layout = FlinkPlayer.layout();
      TypeInformation<T> type = ExternalTypeInfo.of(FlinkRows.type(layout.example()));
      return new DataStreamSource<>(
          FlinkPlayer.stream(
              this, strategy, type, event -> (T) FlinkRows.row(layout.fields(event))));
    }
  }
}
