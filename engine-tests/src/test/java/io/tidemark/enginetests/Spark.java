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
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;

/** Spark Structured Streaming in micro-batches, in local mode. */
final class Spark implements RealEngine, AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private static final String COLUMNS = "line STRING, t LONG, k STRING, p INT";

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
    return run(trial, /* twoInputs= */ false);
  }

  /** The same engine, to which each of two partitions is an input. */
  RealEngine withTwoInputs() {
    return RealEngine.of(
        name(), List.of("--input-column", "p"), trial -> run(trial, /* twoInputs= */ true));
  }

  /** The same engine, started anew from its checkpoint at each tick. */
  RealEngine scheduled() {
    return RealEngine.of(name(), List.of("--scheduled"), this::runScheduled);
  }

  private Outcome runScheduled(Trial trial) throws Exception {
    WindowResults results = new WindowResults(trial);
    runScheduled(
        trial.trace(),
        trial.job().emitInterval().orElseThrow(),
        input ->
            aggregate(input, trial.job(), /* twoInputs= */ false)
                .writeStream()
                .trigger(Trigger.AvailableNow()),
        row -> results.add(row.getLong(0), row.getString(1)));
    return results.dropsOnly();
  }

  /** Starts the writer at each tick, on a new file, and at last on one that closes every window. */
  void runScheduled(Trace trace, long interval, Writing writing, Consumer<Row> results)
      throws Exception {
    Path files = Files.createTempDirectory(folder, "landed");
    String checkpoints = checkpoints().toString();
    List<String> landed = new ArrayList<>();
    Trace.Listener schedule =
        new Trace.Listener() {
          @Override
          public void read(TraceEvent event) {
            landed.add(
                "%d,%d,%s,%d"
                    .formatted(event.line(), event.time(), event.key(), event.partition()));
          }

          @Override
          public void tick(long clock) throws Exception {
            Files.write(files.resolve(clock + ".csv"), landed);
            landed.clear();
            VoidFunction2<Dataset<Row>, Long> sink =
                (batch, id) -> batch.collectAsList().forEach(results);
            writing
                .writer(session.readStream().schema(COLUMNS).csv(files.toString()))
                .option("checkpointLocation", checkpoints)
                .foreachBatch(sink)
                .start()
                .awaitTermination();
          }
        };
    trace.play(interval, schedule);
    schedule.read(TraceEvent.flushAfter(trace.firstClock()));
    schedule.tick(0);
  }

  /** Makes a query of the input. */
  interface Writing {
    DataStreamWriter<Row> writer(Dataset<Row> input) throws Exception;
  }

  private Outcome run(Trial trial, boolean twoInputs) throws Exception {
    Setup job = trial.job();
    long interval = job.emitInterval().orElseThrow();
    WindowResults results = new WindowResults(trial);
    try (SparkQuery query =
        new SparkQuery(
            session,
            StructType.fromDDL(COLUMNS),
            event ->
                RowFactory.create(
                    Integer.toString(event.line()), event.time(), event.key(), event.partition()),
            input ->
                new SparkQuery.Plan(
                    aggregate(input, job, twoInputs),
                    OutputMode.Append(),
                    Trigger.ProcessingTime(interval)),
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
    return job.windows() == null ? results.dropsOnly() : results.dropsAndClosedWindows();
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
    TraceEvent far = TraceEvent.flushAfter(query.nextTrigger());
    query.add(far);
    query.add(new TraceEvent(far.line(), far.time(), far.arrival(), 1, far.key()));
    List<Row> results = new ArrayList<>(query.trigger());
    results.addAll(query.trigger());
    return results;
  }

  private static Dataset<Row> watermarked(Dataset<Row> input, Setup job) {
    return input
        .withColumn("ts", timestamp_millis(col("t")))
        .withWatermark("ts", millis(job.bound()));
  }

  private static Dataset<Row> aggregate(Dataset<Row> input, Setup job, boolean twoInputs) {
    Dataset<Row> timed =
        twoInputs
            ? watermarked(input.where("p = 0"), job).union(watermarked(input.where("p = 1"), job))
            : watermarked(input, job);
    if (job.windows() == null) {
      return timed.dropDuplicatesWithinWatermark("line").select("t", "line");
    }
    return timed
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
