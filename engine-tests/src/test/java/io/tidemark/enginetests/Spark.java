package io.tidemark.enginetests;

import static org.apache.spark.sql.functions.array_join;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.unix_millis;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;

/** Spark Structured Streaming in micro-batches, in local mode. */
final class Spark implements RealEngine, AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final Path folder;
  private final SparkSession session;

  Spark(Path folder) {
    this.folder = folder;
    this.session =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", LOOPBACK)
            .config("spark.driver.bindAddress", LOOPBACK)
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.streaming.pollingDelay", "0ms")
            .getOrCreate();
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Outcome run(Trial trial) throws Exception {
    Setup job = trial.job();
    long interval = job.emitInterval().orElseThrow();
    WindowResults results = new WindowResults(trial);
    try (SparkQuery query =
        new SparkQuery(
            session,
            StructType.fromDDL("line STRING, t LONG, k STRING"),
            event -> RowFactory.create(Integer.toString(event.line()), event.time(), event.key()),
            input ->
                new SparkQuery.Plan(
                    aggregate(input, job), OutputMode.Append(), Trigger.ProcessingTime(interval)),
            trial.trace().firstClock(),
            checkpoints())) {
      ObjLongConsumer<Row> closed =
          (row, clock) -> {
            results.add(row.getLong(0), row.getString(1));
            results.closed(row.getLong(0), clock);
          };
      play(trial.trace(), interval, query, closed);
      flush(query).forEach(row -> results.add(row.getLong(0), row.getString(1)));
    }
    return results.dropsAndClosedWindows();
  }

  /** Returns a session with settings of its own. */
  SparkSession newSession() {
    return session.newSession();
  }

  Path checkpoints() throws IOException {
    return Files.createTempDirectory(folder, "checkpoints");
  }

  /** Hands each result to {@code closed}, with the clock of its trigger. */
  static void play(Trace trace, long interval, SparkQuery query, ObjLongConsumer<Row> closed)
      throws Exception {
    trace.play(
        interval,
        new Trace.Listener() {
          @Override
          public void read(TraceEvent event) {
            query.add(event);
          }

          @Override
          public void tick(long clock) throws Exception {
            assertThat(query.nextTrigger()).as("Spark's own next trigger").isEqualTo(clock);
            query.trigger().forEach(row -> closed.accept(row, clock));
          }
        });
  }

  /**
   * Makes the open windows show what they kept. A record far ahead joins the last batch, whose
   * drops it cannot change, and the batch after that closes every window but its own.
   */
  static List<Row> flush(SparkQuery query) throws Exception {
    query.add(TraceEvent.flushAfter(query.nextTrigger()));
    List<Row> results = new ArrayList<>(query.trigger());
    results.addAll(query.trigger());
    return results;
  }

  private static Dataset<Row> aggregate(Dataset<Row> input, Setup job) {
    return input
        .withColumn("ts", timestamp_millis(col("t")))
        .withWatermark("ts", millis(job.bound()))
        .groupBy(col("k"), windowOf(col("ts"), job.windows()).as("w"))
        .agg(collect_list("line").as("lines"))
        .select(unix_millis(col("w.end")), array_join(col("lines"), ","));
  }

  private static Column windowOf(Column time, WindowShape windows) {
    return windows.kind() == WindowShape.Kind.SESSION
        ? session_window(time, millis(windows.size()))
        : window(time, millis(windows.size()), millis(windows.slide()), millis(windows.offset()));
  }

  private static String millis(long millis) {
    return millis + " milliseconds";
  }

  @Override
  public void close() {
    session.stop();
  }
}
