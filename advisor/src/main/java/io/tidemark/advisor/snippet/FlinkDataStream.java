package io.tidemark.advisor.snippet;

import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;

/** The job in Flink's DataStream API. */
final class FlinkDataStream {
  private static final String EVENT_TIME = "org.apache.flink.api.common.eventtime";
  private static final String STREAMING = "org.apache.flink.streaming.api";

  /** SnippetsTest holds it to that of the build. */
  private static final String VERSION = "0.2.0";

  private static final JavaRecords ROWS = new JavaRecords("row", "Row", "getField", "sourceTime");

  private FlinkDataStream() {}

  static void write(AdvisedJob job, Listing out) {
    out.assume(
        "This is in a static method. env is your StreamExecutionEnvironment, and source a Source"
            + " of Rows with named fields. For another class, change the getField calls.");
    out.assumeTimes(job, job.time(), job.arrival());
    out.assumeKey(job);
    out.assumePartitions(job, "split");
    out.use(EVENT_TIME, "SerializableTimestampAssigner", "WatermarkStrategy");
    out.use("org.apache.flink.types", "Row");
    out.use(STREAMING + ".datastream", "DataStream");

    out.code("SerializableTimestampAssigner<Row> eventTime = (row, sourceTime) -> {");
    ROWS.writeEventTime(job, "Long.MIN_VALUE", out);
    out.code("};");
    writeWatermarks(job, out);
    out.comment(
        "Set on the source, not after it, so that each split has a watermark of its own. A source task with no split would hold the watermark back.");
    int tasks = job.job().deployment().sourceTasks();
    out.code("DataStream<Row> events = env.fromSource(source, watermarks, \"events\")");
    String atMost = "Math.max(1, Math.min(env.getParallelism(), " + job.mostTasks() + "))";
    out.code(
        "    .setParallelism(%s);",
        tasks > 0 || job.mostTasks() == 1 ? Math.max(1, tasks) : atMost);
    Windows windows = job.windows();
    if (windows != null) {
      writeWindows(job, windows, out);
    } else if (job.job().drops()) {
      out.comment(
          "Go on with events.keyBy(...).intervalJoin(...). Its sideOutputLeftLateData and sideOutputRightLateData hand you what it drops.");
    }
  }

  private static void writeWatermarks(AdvisedJob job, Listing out) {
    String bounded = "forBoundedOutOfOrderness(" + out.duration(job.boundMillis()) + ")";
    out.code(
        "env.getConfig().setAutoWatermarkInterval(%s);",
        Listing.number(job.watermarkIntervalMillis()));
    if (job.idleTimeoutMillis() > 0) {
      writeIdling(job, out);
      return;
    }
    if (!job.emitsEagerly()) {
      out.code("WatermarkStrategy<Row> watermarks = WatermarkStrategy.<Row>" + bounded);
    } else {
      out.use(EVENT_TIME, "WatermarkGenerator", "WatermarkOutput");
      out.code("WatermarkStrategy<Row> bounded = WatermarkStrategy." + bounded + ";");
      out.comment("The watermark follows each record, not the auto-watermark interval.");
      out.code(
          """
          WatermarkStrategy<Row> eager = context -> new WatermarkGenerator<Row>() {
            final WatermarkGenerator<Row> inner = bounded.createWatermarkGenerator(context);
            @Override public void onEvent(Row row, long time, WatermarkOutput output) {
              inner.onEvent(row, time, output);
              inner.onPeriodicEmit(output);
            }
            @Override public void onPeriodicEmit(WatermarkOutput output) {}
          };
          WatermarkStrategy<Row> watermarks = eager
          """);
    }
    out.code(
        "    .withTimestampAssigner(eventTime); // No idleness: a silent split is waited for.");
  }

  private static void writeIdling(AdvisedJob job, Listing out) {
    out.assume(
        "Your job depends on io.tidemark:tidemark-flink:%s, which needs only Flink 1.20.2 or later. To get it, run mvn install -DskipTests -pl flink -am in the checkout of Tidemark.",
        VERSION);
    out.use("io.tidemark.core", "WatermarkConfig");
    out.use("io.tidemark.flink", "RecordWatermarks");
    out.comment(
        "The idleness of Flink itself takes a split that waits its turn in a backlog for silent, and loses its records after each restart. This one does not.");
    out.code(
        """
        WatermarkConfig config = WatermarkConfig.defaults()
            .withMaxLateness(%s)
            .withMinAdvance(Duration.ZERO)
            .withoutMaxFutureSkew();
        WatermarkStrategy<Row> watermarks = RecordWatermarks.<Row>%s(config)
            .withIdleness(%s)
            .withTimestampAssigner(eventTime);
        """,
        out.duration(job.boundMillis()),
        job.emitsEagerly() ? "immediate" : "periodic",
        out.duration(job.idleTimeoutMillis()));
  }

  private static void writeWindows(AdvisedJob job, Windows windows, Listing out) {
    out.use(STREAMING + ".datastream", "WindowedStream");
    out.use(STREAMING + ".functions", "ProcessFunction");
    out.use(STREAMING + ".windowing.windows", "TimeWindow");
    out.use("org.apache.flink.util", "Collector");
    FieldPath key = job.key();
    out.code(
        """
        WindowedStream<Row, String, TimeWindow> windows = events
            .process(new ProcessFunction<Row, Row>() {
              @Override public void processElement(Row row, Context context, Collector<Row> timed) {
                if (context.timestamp() != Long.MIN_VALUE) timed.collect(row);
              }
            }, events.getType())
            .keyBy(row -> %s)
            .window(%s)
            .allowedLateness(%s);
        """,
        key == null ? "\"all\"" : ROWS.text(key, out),
        assigner(windows, out),
        out.duration(job.allowedLatenessMillis()));
    out.comment("Go on with windows.reduce, aggregate or process.");
  }

  private static String assigner(Windows windows, Listing out) {
    String assigners = STREAMING + ".windowing.assigners";
    if (windows instanceof SessionWindows sessions) {
      out.use(assigners, "EventTimeSessionWindows");
      return "EventTimeSessionWindows.withGap(" + out.duration(sessions.gapMillis()) + ")";
    }
    FixedWindows fixed = (FixedWindows) windows;
    String assigner = fixed.hop() ? "SlidingEventTimeWindows" : "TumblingEventTimeWindows";
    out.use(assigners, assigner);
    String slide = fixed.hop() ? ", " + out.duration(fixed.slideMillis()) : "";
    String offset = fixed.offsetMillis() > 0 ? ", " + out.duration(fixed.offsetMillis()) : "";
    return assigner + ".of(" + out.duration(fixed.sizeMillis()) + slide + offset + ")";
  }
}
