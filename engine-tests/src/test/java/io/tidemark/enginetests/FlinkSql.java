package io.tidemark.enginetests;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/**
 * A window aggregation in Flink SQL, planned and run on an embedded cluster. It reads one partition
 * and has a watermark after each record, so no timer decides the outcome.
 */
final class FlinkSql implements RealEngine {
  private final FlinkCluster cluster;

  FlinkSql(FlinkCluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public Outcome run(Trial trial) throws Exception {
    Configuration eachRecord =
        new Configuration().set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(eachRecord).setParallelism(1);
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
    tables.createTemporaryView("events", source(env, trial.trace()), schema(trial.job()));
    DataStream<Row> rows = tables.toDataStream(tables.sqlQuery(query(trial.job().windows())));
    WindowResults results = new WindowResults(trial);
    for (Row row : cluster.collect(rows)) {
      LocalDateTime end = row.getFieldAs("window_end");
      results.add(end.toInstant(ZoneOffset.UTC).toEpochMilli(), row.getFieldAs("lines"));
    }
    // The end of the input closes every window.
    return results.dropsOnly();
  }

  private static DataStream<Row> source(StreamExecutionEnvironment env, Trace trace) {
    List<Row> rows =
        trace.events().stream()
            .map(event -> Row.of(Integer.toString(event.line()), event.time(), event.key()))
            .toList();
    String[] names = {"line", "t", "k"};
    return env.fromData(rows, Types.ROW_NAMED(names, Types.STRING, Types.LONG, Types.STRING));
  }

  /**
   * SQL's watermark is the expression itself. {@code forBoundedOutOfOrderness}, whose bound {@code
   * --max-lateness} is, takes off a further millisecond. So the same job has a longer interval
   * here.
   */
  private static Schema schema(Setup job) {
    return Schema.newBuilder()
        .columnByExpression("ts", "TO_TIMESTAMP_LTZ(t, 3)")
        .watermark("ts", "ts - " + interval(job.bound() + 1))
        .build();
  }

  private static String query(WindowShape windows) {
    String size = interval(windows.size());
    String slide = interval(windows.slide());
    String offset = interval(windows.offset());
    String windowed =
        switch (windows.kind()) {
          case TUMBLING -> "TUMBLE(TABLE events, DESCRIPTOR(ts), %s, %s)".formatted(size, offset);
          case HOPPING ->
              "HOP(TABLE events, DESCRIPTOR(ts), %s, %s, %s)".formatted(slide, size, offset);
          case SESSION ->
              "SESSION(TABLE events PARTITION BY k, DESCRIPTOR(ts), %s)".formatted(size);
        };
    return """
        SELECT window_end, LISTAGG(line) AS `lines`
        FROM TABLE(%s)
        GROUP BY k, window_start, window_end
        """
        .formatted(windowed);
  }

  private static String interval(long millis) {
    return "INTERVAL '" + BigDecimal.valueOf(millis, 3) + "' SECOND";
  }
}
