package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.FlinkSqlText.field;
import static io.tidemark.advisor.snippet.FlinkSqlText.interval;
import static java.util.stream.Collectors.joining;

import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import org.jspecify.annotations.Nullable;

/** The job as a script for Flink's SQL client. It copies the user's table, connector and all. */
final class FlinkSqlScript {
  private static final String NO_TIME = "TO_TIMESTAMP_LTZ(-1, 3)";

  private final AdvisedJob job;
  private final Listing out;
  private final TimeField time;
  private final @Nullable TimeField arrival;
  private final String timeColumn;
  private final String keyColumn;
  private final String kafkaColumn;

  private FlinkSqlScript(AdvisedJob job, Listing out) {
    this.job = job;
    this.out = out;
    time = FlinkSqlText.readable(job.time());
    arrival = job.arrival(FlinkSqlText::readable);
    timeColumn = job.freshName("time");
    keyColumn = job.freshName("key");
    kafkaColumn = job.freshName("kafka_time");
  }

  static void write(AdvisedJob job, Listing out) {
    if (job.allowedLatenessMillis() > 0) {
      throw new Inexpressible(
          "Its windows have no allowed lateness. Use DataStream, or advise again without"
              + " --allowed-lateness, which gives a bound that covers it.");
    }
    FlinkSqlScript script = new FlinkSqlScript(job, out);
    script.writeSettings();
    script.writeTable();
    Windows windows = job.windows();
    if (windows != null) {
      script.writeQuery(windows);
    } else {
      out.comment(
          "Join watermarked_events by %s, with BETWEEN or with FOR SYSTEM_TIME AS OF.",
          script.timeColumn);
    }
  }

  private void writeSettings() {
    out.assume(
        "events is your source table. Its connector takes the watermark into the source, as that"
            + " for Kafka does, and it sets no scan.watermark option.");
    out.assumeTimes(job, time, arrival);
    if (time.patternHas("Ea") || (time.patternHas("M") && time.pattern().contains("MMM"))) {
      out.assume("The default locale of the cluster is English.");
    }
    out.assumeKey(job);
    out.assumePartitions(job, "split");
    out.assume(
        job.idleTimeoutMillis() == 0
            ? "The parallelism is at most %d. A source task with no split holds the watermark back for ever."
                .formatted(job.mostTasks())
            : "The job reads no backlog. The idleness of SQL takes a split that waits its turn for silent, and loses its records. To prevent that, give fromDataStream the events of the DataStream snippet, with SOURCE_WATERMARK().");
    out.code("SET 'table.local-time-zone' = 'UTC';");
    out.code(
        "SET 'pipeline.auto-watermark-interval' = '" + job.watermarkIntervalMillis() + " ms';");
    if (job.idleTimeoutMillis() == 0) {
      out.comment("No idleness: a silent split is waited for.");
    }
    out.code("SET 'table.exec.source.idle-timeout' = '" + job.idleTimeoutMillis() + " ms';");
    out.code("");
  }

  private void writeTable() {
    out.comment(
        "The interval is the bound of %s ms and the 1 ms that DataStream adds by itself. A row time must not be null, so -1 stands for none.",
        job.boundMillis());
    out.code("CREATE TEMPORARY TABLE watermarked_events (");
    boolean stamped =
        time.path().isKafkaTimestamp() || (arrival != null && arrival.path().isKafkaTimestamp());
    if (stamped) {
      out.assume(
          "You need no metadata or computed column of events. They are left out, since a table may read the timestamp only once.");
      out.code("  " + kafkaColumn + " TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL,");
    }
    out.code(
        """
          %1$s AS COALESCE(
            %2$s,
            %3$s),
          WATERMARK FOR %1$s AS %1$s - %4$s
        )%5$s
        LIKE events (EXCLUDING WATERMARKS%6$s);
        """,
        timeColumn,
        guarded(instant(time)),
        NO_TIME,
        interval(job.boundMillis() + 1),
        job.emitsEagerly() ? " WITH ('scan.watermark.emit.strategy' = 'on-event')" : "",
        stamped ? " EXCLUDING METADATA EXCLUDING GENERATED" : "");
  }

  private String guarded(String instant) {
    if (job.guards().isEmpty()) {
      return instant;
    }
    String now = arrival == null ? "CURRENT_ROW_TIMESTAMP()" : instant(arrival);
    String left = instant + "\n        ";
    GuardSyntax syntax =
        new GuardSyntax(
            millis -> left + "> " + now + " + " + interval(millis),
            millis -> left + "< " + now + " - " + interval(millis),
            (sign, millis) -> left + sign + " TO_TIMESTAMP_LTZ(" + millis + ", 3)",
            FlinkSqlText::isOneOf);
    return job.guards().stream()
        .map(guard -> "\n      WHEN " + syntax.condition(guard) + " THEN NULL")
        .collect(joining("", "CASE", "\n      ELSE " + instant + " END"));
  }

  private String instant(TimeField of) {
    return FlinkSqlText.instant(of, of.path().isKafkaTimestamp() ? kafkaColumn : field(of.path()));
  }

  private void writeQuery(Windows windows) {
    FieldPath key = job.key();
    String keyed = key == null ? "" : keyColumn + ", ";
    out.code("");
    out.comment("Add the columns that you aggregate here, and your aggregates beside COUNT(*).");
    out.code(
        """
        CREATE TEMPORARY VIEW timed_events AS
        SELECT %1$s%2$s FROM watermarked_events
        WHERE %2$s <> %3$s;

        SELECT %4$swindow_start, window_end, COUNT(*) AS records
        FROM TABLE(%5$s)
        GROUP BY %4$swindow_start, window_end;
        """,
        key == null ? "" : keyValue(key) + " AS " + keyed,
        timeColumn,
        NO_TIME,
        keyed,
        windowFunction(windows));
  }

  /** The planner drops a mere renaming, and the name would then clash with the window's own. */
  private static String keyValue(FieldPath key) {
    return key.top().matches("window_(start|end|time)") ? FlinkSqlText.asText(key) : field(key);
  }

  private String windowFunction(Windows windows) {
    String descriptor = ", DESCRIPTOR(" + timeColumn + "), ";
    if (windows instanceof SessionWindows sessions) {
      String keyed = job.key() == null ? "" : " PARTITION BY " + keyColumn;
      return "SESSION(TABLE timed_events%s%s%s)"
          .formatted(keyed, descriptor, interval(sessions.gapMillis()));
    }
    FixedWindows fixed = (FixedWindows) windows;
    if (fixed.sizeMillis() % fixed.slideMillis() != 0) {
      throw new Inexpressible(
          "Its HOP needs a window that is a multiple of the slide. Use DataStream, or advise again"
              + " with such a --slide.");
    }
    return (fixed.hop() ? "HOP" : "TUMBLE")
        + "(TABLE timed_events"
        + descriptor
        + (fixed.hop() ? interval(fixed.slideMillis()) + ", " : "")
        + interval(fixed.sizeMillis())
        + (fixed.offsetMillis() > 0 ? ", " + interval(fixed.offsetMillis()) : "")
        + ")";
  }
}
