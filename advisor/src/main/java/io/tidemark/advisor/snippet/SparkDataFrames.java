package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.core.text.Durations;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import io.tidemark.traces.column.TimeNotation.Form;
import java.util.ArrayList;
import java.util.List;

/** The job in Spark Structured Streaming. Java and Python share the settings and the query. */
final class SparkDataFrames {
  /** Spark's parser refuses some letters and long runs of others that java.time takes. */
  private static final String REFUSED_LETTERS = "EQqunNABgp";

  private SparkDataFrames() {}

  static void writeJava(AdvisedJob job, Listing out) {
    out.use("org.apache.spark.sql", "Dataset", "Row", "functions");
    out.use("org.apache.spark.sql.streaming", "DataStreamWriter", "Trigger");
    String query = query(job, out);
    settings(job, query, out).forEach(setting -> out.code("spark.conf().set(" + setting + ");"));
    out.code("Dataset<Row> " + result(job) + " = events" + query + ";");
    out.code("DataStreamWriter<Row> writer = " + result(job) + ".writeStream()");
    out.code("    .outputMode(\"append\")");
    String trigger = "ProcessingTime(" + length(job.emitIntervalMillis()) + ")";
    out.code("    .trigger(Trigger.%s);", isScheduled(job) ? "AvailableNow()" : trigger);
    writeNextSteps(job, out);
  }

  static void writePython(AdvisedJob job, Listing out) {
    String query = query(job, out);
    out.code("from pyspark.sql import functions");
    out.code("");
    settings(job, query, out).forEach(setting -> out.code("spark.conf.set(" + setting + ")"));
    out.code(result(job) + " = (events" + query + ")");
    out.code("writer = (" + result(job) + ".writeStream");
    out.code("    .outputMode(\"append\")");
    String trigger = "processingTime=" + length(job.emitIntervalMillis());
    out.code("    .trigger(%s))", isScheduled(job) ? "availableNow=True" : trigger);
    writeNextSteps(job, out);
  }

  private static String result(AdvisedJob job) {
    return job.windows() == null ? "unique" : "counts";
  }

  private static void writeNextSteps(AdvisedJob job, Listing out) {
    String next =
        job.windows() == null
            ? "Name the columns of a record's id in dropDuplicatesWithinWatermark. The delay must also cover how far apart the times of duplicates are."
            : "Put your aggregates in place of count().";
    String again =
        " every "
            + Durations.exact(job.emitIntervalMillis())
            + ", with the same checkpointLocation";
    out.comment("%s Give writer a sink, and start it%s.", next, isScheduled(job) ? again : "");
  }

  private static boolean isScheduled(AdvisedJob job) {
    return job.job().deployment().scheduled();
  }

  /** The calls on the events, which read the same in both languages. */
  private static String query(AdvisedJob job, Listing out) {
    TimeField time = job.time().unlessPatternHas(REFUSED_LETTERS);
    TimeField arrival = job.arrival(field -> field.unlessPatternHas(REFUSED_LETTERS));
    out.assume(
        "spark is your SparkSession, 3.5 or later, and events your one streaming DataFrame.");
    out.assumeTimes(job, time, arrival);
    out.assumeKey(job);

    out.assume(
        "A micro-batch takes all records that have come, also after a restart. With maxOffsetsPerTrigger or maxFilesPerTrigger, a backlog can lose more.");
    String column = job.freshName("time");
    List<String> calls = new ArrayList<>();
    calls.add("withColumn(\"%s\", %s)".formatted(column, expr(instant(time), out)));
    calls.add("where(\"" + column + " IS NOT NULL\")");
    String now = arrival == null ? "current_timestamp()" : instant(arrival);
    GuardSyntax syntax =
        GuardSyntax.inMillis(
            "unix_millis(" + column + ")",
            "unix_millis(" + now + ")",
            Long::toString,
            SparkDataFrames::isOneOf);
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
    // The session's zone is for reading times, and moves no window.
    TimeField arrival = job.arrival();
    String zone =
        (job.time().form() == Form.EPOCH_NUMBER && arrival != null ? arrival : job.time()).zone();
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
    String value = key == null ? "substring(CAST(" + timeColumn + " AS STRING), 1, 0)" : field(key);
    return expr(value, out) + ".alias(\"key\"),\n        ";
  }

  private static String window(Windows windows, String timeColumn) {
    String time = "functions.col(\"" + timeColumn + "\")";
    if (windows instanceof SessionWindows sessions) {
      return "functions.session_window(%s, %s)".formatted(time, length(sessions.gapMillis()));
    }
    FixedWindows fixed = (FixedWindows) windows;
    boolean shifted = fixed.offsetMillis() > 0;
    String slide = fixed.hop() || shifted ? ", " + length(fixed.slideMillis()) : "";
    String offset = shifted ? ", " + length(fixed.offsetMillis()) : "";
    return "functions.window(%s, %s%s%s)"
        .formatted(time, length(fixed.sizeMillis()), slide, offset);
  }

  private static String expr(String sql, Listing out) {
    return "functions.expr(" + out.quote(sql) + ")";
  }

  private static String length(long millis) {
    return "\"" + millis + " milliseconds\"";
  }

  private static String field(FieldPath path) {
    // Unlike a subscript, get does not fail on a short array.
    return path.descend(
        name(path.top()),
        (outer, step) -> outer + "." + name(step),
        (outer, index) -> "get(" + outer + ", " + index + ")");
  }

  private static String string(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** A timestamp in whole milliseconds, or null if a row has none. */
  private static String instant(TimeField time) {
    String field = field(time.path());
    if (time.path().isKafkaTimestamp()) {
      return "NULLIF(" + field + ", timestamp_millis(-1))";
    }
    return switch (time.form()) {
      case EPOCH_NUMBER, OTHER -> "timestamp_millis(" + time.sqlMillis(field) + ")";
      case TYPED_INSTANT, TYPED_LOCAL, ISO_WITH_OFFSET, ISO_LOCAL ->
          floored("TRY_CAST(" + field + " AS TIMESTAMP)");
      case PATTERN ->
          floored(
              "try_to_timestamp(CAST(%s AS STRING), %s)".formatted(field, string(time.pattern())));
    };
  }

  private static String floored(String timestamp) {
    return "date_trunc('MILLISECOND', " + timestamp + ")";
  }

  private static String isOneOf(FieldPath field, List<String> values) {
    String list = values.stream().map(SparkDataFrames::string).collect(joining(", "));
    return "COALESCE(CAST(%s AS STRING), '') IN (%s)".formatted(field(field), list);
  }
}
