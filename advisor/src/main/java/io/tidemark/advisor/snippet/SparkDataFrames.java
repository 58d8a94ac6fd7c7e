package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.core.text.Durations;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.util.ArrayList;
import java.util.List;

/** The job in Spark Structured Streaming. Java and Python share the settings and the query. */
final class SparkDataFrames {
  private SparkDataFrames() {}

  static void writeJava(AdvisedJob job, Listing out) {
    out.use("org.apache.spark.sql", "Dataset", "Row", "functions");
    out.use("org.apache.spark.sql.streaming", "DataStreamWriter", "Trigger");
    String query = query(job, out);
    settings(job, query, out).forEach(setting -> out.code("spark.conf().set(" + setting + ");"));
    out.code("Dataset<Row> " + result(job) + " = events" + query + ";");
    out.code("DataStreamWriter<Row> writer = " + result(job) + ".writeStream()");
    out.code("    .outputMode(\"append\")");
    out.code(
        "    .trigger(Trigger.%s);"
            .formatted(
                job.job().deployment().scheduled()
                    ? "AvailableNow()"
                    : "ProcessingTime(" + length(job.emitIntervalMillis()) + ")"));
    writeNextSteps(job, out);
  }

  static void writePython(AdvisedJob job, Listing out) {
    String query = query(job, out);
    out.code("from pyspark.sql import functions");
    out.blankLine();
    settings(job, query, out).forEach(setting -> out.code("spark.conf.set(" + setting + ")"));
    out.code(result(job) + " = (events" + query + ")");
    out.code("writer = (" + result(job) + ".writeStream");
    out.code("    .outputMode(\"append\")");
    out.code(
        "    .trigger(%s))"
            .formatted(
                job.job().deployment().scheduled()
                    ? "availableNow=True"
                    : "processingTime=" + length(job.emitIntervalMillis())));
    writeNextSteps(job, out);
  }

  private static String result(AdvisedJob job) {
    return job.windows() == null ? "unique" : "counts";
  }

  private static void writeNextSteps(AdvisedJob job, Listing out) {
    out.comment(
        (job.windows() == null
                ? "Name the columns of a record's id in dropDuplicatesWithinWatermark. The delay must also cover how far apart the times of duplicates are."
                : "Put your aggregates in place of count().")
            + " Give writer a sink, and start it"
            + (job.job().deployment().scheduled()
                ? " every "
                    + Durations.exact(job.emitIntervalMillis())
                    + ", with the same checkpointLocation."
                : "."));
  }

  /** The calls on the events, which read the same in both languages. */
  private static String query(AdvisedJob job, Listing out) {
    TimeField time = SparkSqlText.readable(job.time());
    TimeField arrived = job.arrival();
    TimeField arrival = arrived == null ? null : SparkSqlText.readable(arrived);
    out.assume(
        "spark is your SparkSession, 3.5 or later, and events your one streaming DataFrame.");
    Assumptions.times(job, time, arrival, out);
    Assumptions.key(job, out);

    out.assume(
        "A micro-batch takes all records that have come, also after a restart. With maxOffsetsPerTrigger or maxFilesPerTrigger, a backlog can lose more.");
    String column = FreshNames.of("time", job);
    List<String> calls = new ArrayList<>();
    calls.add("withColumn(\"%s\", %s)".formatted(column, expr(SparkSqlText.instant(time), out)));
    calls.add("where(\"" + column + " IS NOT NULL\")");
    GuardSyntax syntax =
        new SparkGuards(
            column, arrival == null ? "current_timestamp()" : SparkSqlText.instant(arrival));
    for (Guard guard : job.guards()) {
      calls.add("where(" + out.quote("(" + syntax.condition(guard) + ") IS NOT TRUE") + ")");
    }
    calls.add("withWatermark(\"%s\", %s)".formatted(column, length(job.boundMillis())));
    Windows windows = job.windows();
    if (windows != null) {
      calls.add("groupBy(" + key(job, column, out) + window(windows, column) + ")");
      calls.add("count()");
    } else {
      calls.add("dropDuplicatesWithinWatermark()");
    }
    return "\n    ." + String.join("\n    .", calls);
  }

  private static List<String> settings(AdvisedJob job, String query, Listing out) {
    List<String> settings = new ArrayList<>();
    String zone = SparkSqlText.zone(job.time(), job.arrival());
    settings.add("\"spark.sql.session.timeZone\", " + out.quote(zone));
    settings.add("\"spark.sql.streaming.noDataMicroBatches.enabled\", \"true\"");
    // With false, a batch would drop by its own watermark and not by that of the batch before.
    settings.add("\"spark.sql.streaming.statefulOperator.allowMultiple\", \"true\"");
    if (query.contains("try_to_timestamp")) {
      // Spark 3 would fail on a text that only its old parser takes.
      settings.add("\"spark.sql.legacy.timeParserPolicy\", \"CORRECTED\"");
    }
    if (query.contains("${")) {
      // Spark would put a variable's value into the name, even between backticks.
      settings.add("\"spark.sql.variable.substitute\", \"false\"");
    }
    return settings;
  }

  private static String key(AdvisedJob job, String timeColumn, Listing out) {
    FieldPath key = job.key();
    if (key == null && !(job.windows() instanceof SessionWindows)) {
      return "";
    }
    // Spark refuses sessions without a key, and optimises a constant one away.
    String value =
        key == null
            ? "substring(CAST(" + timeColumn + " AS STRING), 1, 0)"
            : SparkSqlText.field(key);
    return expr(value, out) + ".alias(\"key\"),\n        ";
  }

  private static String window(Windows windows, String timeColumn) {
    String time = "functions.col(\"" + timeColumn + "\")";
    if (windows instanceof SessionWindows sessions) {
      return "functions.session_window(%s, %s)".formatted(time, length(sessions.gapMillis()));
    }
    FixedWindows fixed = (FixedWindows) windows;
    boolean shifted = fixed.offsetMillis() > 0;
    return "functions.window(%s, %s%s%s)"
        .formatted(
            time,
            length(fixed.sizeMillis()),
            fixed.hop() || shifted ? ", " + length(fixed.slideMillis()) : "",
            shifted ? ", " + length(fixed.offsetMillis()) : "");
  }

  private static String expr(String sql, Listing out) {
    return "functions.expr(" + out.quote(sql) + ")";
  }

  private static String length(long millis) {
    return "\"" + millis + " milliseconds\"";
  }
}
