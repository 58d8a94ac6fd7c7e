package io.tidemark.enginetests;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.streaming.runtime.MemoryStream;
import org.apache.spark.sql.execution.streaming.sources.MemorySink;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.jdk.javaapi.CollectionConverters;

/** A running query, whose triggers come only when they are asked for. */
final class SparkQuery implements AutoCloseable {
  private final List<Row> waiting = new ArrayList<>();
  private final MemorySink sink = new MemorySink();
  private final MemoryStream<Row> source;
  private final Function<TraceEvent, Row> rowOf;
  private final SparkTriggers clock;
  private final StreamingQuery query;
  private long nextTrigger;
  private int resultsTaken;

  /** What a query computes, and how it is run. */
  record Plan(Dataset<Row> results, OutputMode mode, Trigger trigger) {}

  /** Makes a plan from the input. */
  interface Planner {
    Plan plan(Dataset<Row> input) throws Exception;
  }

  SparkQuery(
      SparkSession spark,
      StructType schema,
      Function<TraceEvent, Row> rowOf,
      Planner planner,
      long startClock,
      Path checkpoints)
      throws Exception {
    this.rowOf = rowOf;
    source = new MemoryStream<>(0, spark, Option.apply(1), Encoders.row(schema));
    Plan plan = planner.plan(source.toDF());
    clock = new SparkTriggers(startClock);
    // The public way to start a query takes no clock.
    query =
        spark
            .streams()
            .startQuery(
                Option.empty(),
                Option.empty(),
                Option.apply(checkpoints.toString()),
                (org.apache.spark.sql.classic.Dataset<Row>) plan.results(),
                Map$.MODULE$.empty(),
                sink,
                plan.mode(),
                /* useTempCheckpointLocation= */ false,
                /* recoverFromCheckpointLocation= */ true,
                plan.trigger(),
                clock,
                Option.empty(),
                Option.empty());
    nextTrigger = clock.awaitRest(query);
  }

  void add(TraceEvent event) {
    waiting.add(rowOf.apply(event));
  }

  long nextTrigger() {
    return nextTrigger;
  }

  /** Runs the next trigger and returns what it emits. Spark decides whether it runs a batch. */
  List<Row> trigger() throws Exception {
    if (!waiting.isEmpty()) {
      source.addData(CollectionConverters.asScala(waiting));
      waiting.clear();
    }
    clock.setTime(nextTrigger);
    nextTrigger = clock.awaitRest(query);
    List<Row> all = CollectionConverters.asJava(sink.allData());
    List<Row> fresh = all.subList(resultsTaken, all.size());
    resultsTaken = all.size();
    return List.copyOf(fresh);
  }

  @Override
  public void close() throws TimeoutException {
    query.stop();
  }
}
