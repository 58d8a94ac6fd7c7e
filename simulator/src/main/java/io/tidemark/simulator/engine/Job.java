package io.tidemark.simulator.engine;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.window.WindowRules;
import io.tidemark.simulator.window.Windows;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a job is set up on an engine. Immutable. Start from {@link #of}.
 *
 * @param windows null for an operator that drops each record behind the watermark: an interval or
 *     temporal join in Flink, or deduplication in Spark. In Tidemark it only follows the watermark,
 *     and a late record counts as lost
 * @param config its maxLateness is Flink's bound, Spark's delay and Kafka Streams' grace, and its
 *     idleTimeout is Flink's too. Its minAdvance and future guard hold only for Tidemark
 * @param batchSize the records of a partition that share one reading of the future guard's clock,
 *     and that a strategy gets in one call
 * @param emitIntervalMillis Flink's watermark interval or Spark's trigger; 0 for after each record
 */
public record Job(
    Engine engine,
    @Nullable Windows windows,
    WatermarkConfig config,
    int batchSize,
    long allowedLatenessMillis,
    long emitIntervalMillis,
    Deployment deployment) {

  /**
   * The emit interval of {@link #of}: Flink's 200 ms or Spark's second on a trace with arrival
   * times, and otherwise 0, which loses most.
   */
  public static final long USUAL_INTERVAL = -1;

  /** The batch size of {@link #of}. */
  public static final int DEFAULT_BATCH_SIZE = 1000;

  /**
   * Checks the settings.
   *
   * @throws IllegalArgumentException if one is out of range, or is set although the engine lacks it
   */
  public Job {
    config.requireMillis("A job");
    if (batchSize < 1) {
      throw new IllegalArgumentException("the batch size must be at least 1: " + batchSize);
    }
    check(engine, Feature.ALLOWED_LATENESS, "allowed lateness", allowedLatenessMillis);
    check(engine, Feature.IDLE_TIMEOUT, "idle timeout", idleTimeoutMillis(config));
    long interval = emitIntervalMillis == USUAL_INTERVAL ? 0 : emitIntervalMillis;
    check(engine, Feature.EMIT_INTERVAL, "emit interval", interval);
    check(engine, Feature.SOURCE_TASKS, "source tasks", deployment.sourceTasks());
    check(engine, Feature.SCHEDULE, "scheduled runs", deployment.scheduled() ? 1 : 0);
  }

  /** Returns a job with the default config but for the future guard, which needs arrival times. */
  public static Job of(Engine engine, @Nullable Windows windows) {
    WatermarkConfig config = WatermarkConfig.defaults().withoutMaxFutureSkew();
    return new Job(engine, windows, config, DEFAULT_BATCH_SIZE, 0, USUAL_INTERVAL, Deployment.OPEN);
  }

  /** Returns {@code per-record} in each partition, with no windows and no idleness. */
  public static Job reference(WatermarkConfig config, int batchSize) {
    return new Job(
        Engine.TIDEMARK, null, config.withoutIdleTimeout(), batchSize, 0, 0, Deployment.OPEN);
  }

  /** Returns the config's maxLateness. */
  public long boundMillis() {
    return config.maxLatenessUnits();
  }

  /** Returns the config's idleTimeout, or 0 if no partition ever counts as idle. */
  public long idleTimeoutMillis() {
    return idleTimeoutMillis(config);
  }

  /** Returns a copy with this bound. */
  public Job withBoundMillis(long millis) {
    return withConfig(config.withMaxLateness(Duration.ofMillis(millis)));
  }

  /** Returns a copy with this idle timeout, or for 0 with none. */
  public Job withIdleTimeoutMillis(long millis) {
    Duration timeout = Duration.ofMillis(millis);
    return withConfig(millis == 0 ? config.withoutIdleTimeout() : config.withIdleTimeout(timeout));
  }

  /** Returns a copy with this config, which replaces the bound and the idle timeout too. */
  public Job withConfig(WatermarkConfig other) {
    return new Job(
        engine, windows, other, batchSize, allowedLatenessMillis, emitIntervalMillis, deployment);
  }

  /** Returns a copy with these windows. */
  public Job withWindows(@Nullable Windows other) {
    return new Job(
        engine, other, config, batchSize, allowedLatenessMillis, emitIntervalMillis, deployment);
  }

  /** Returns a copy with this allowed lateness. */
  public Job withAllowedLatenessMillis(long millis) {
    return new Job(engine, windows, config, batchSize, millis, emitIntervalMillis, deployment);
  }

  /** Returns a copy with this emit interval. */
  public Job withEmitIntervalMillis(long millis) {
    return new Job(engine, windows, config, batchSize, allowedLatenessMillis, millis, deployment);
  }

  /** Returns a copy with this deployment. */
  public Job withDeployment(Deployment other) {
    return new Job(
        engine, windows, config, batchSize, allowedLatenessMillis, emitIntervalMillis, other);
  }

  /** Returns a copy with this many source tasks, or for 0 with any. */
  public Job withSourceTasks(int tasks) {
    return withDeployment(
        new Deployment(
            tasks, deployment.catchUpRate(), deployment.merge(), deployment.scheduled()));
  }

  /** Returns a copy that merges its partitions in this way. */
  public Job withMerge(Deployment.Merge merge) {
    return withDeployment(
        new Deployment(
            deployment.sourceTasks(), deployment.catchUpRate(), merge, deployment.scheduled()));
  }

  /** Returns a copy whose emit interval is the one that it has on these records. */
  public Job withIntervalFor(Records records) {
    return emitIntervalMillis != USUAL_INTERVAL
        ? this
        : withEmitIntervalMillis(records.hasArrivals() ? engine.defaultEmitMillis() : 0);
  }

  /**
   * Returns whether it has an operator that drops records, and does not only follow the watermark.
   */
  public boolean drops() {
    return windows != null || engine != Engine.TIDEMARK;
  }

  /**
   * Returns the least horizon at which a job without windows drops a record. Spark drops one that
   * is at its watermark. Flink's joins keep that, and its horizon is one past its watermark.
   */
  public long droppedFrom(long time) {
    return EventTime.plus(time, engine == Engine.SPARK ? 0 : engine == Engine.FLINK ? 2 : 1);
  }

  /** Returns how its windows behave. Partitions that are left apart have Flink's, each its own. */
  public WindowRules windowRules() {
    boolean apart = merges(Deployment.Merge.APART);
    boolean streams = engine == Engine.KAFKA_STREAMS && !apart;
    return new WindowRules(
        /* perPartition= */ apart || (streams && !merges(Deployment.Merge.REGROUPED)),
        /* earliestStart= */ streams ? 0 : EventTime.NO_TIME,
        /* openSessionSaves= */ engine != Engine.SPARK || apart,
        /* sessionsOutliveTies= */ streams);
  }

  /** Returns whether there is a model of the job. A join in Kafka Streams has none. */
  public boolean isModelled(boolean severalInputs) {
    return engine != Engine.KAFKA_STREAMS || (windows != null && !severalInputs);
  }

  /** Throws {@link IllegalArgumentException}, with the nearest question, if there is none. */
  public void requireModelled(boolean severalInputs) {
    if (!isModelled(severalInputs)) {
      throw new IllegalArgumentException(
          "a join in Kafka Streams is not modelled, and without one nothing is dropped outside a window. The nearest question is one input at a time, with a --window as long as the join's");
    }
  }

  /** Returns whether its partitions merge in this way. */
  public boolean merges(Deployment.Merge merge) {
    return deployment.merge() == merge;
  }

  /**
   * Returns whether the engine passes over a record with this key, as Kafka Streams does without
   * one.
   */
  public boolean skips(long key) {
    return key == Block.NULL_KEY && engine == Engine.KAFKA_STREAMS;
  }

  /**
   * Returns whether a source task gets none of these partitions, and so holds every window back.
   */
  public boolean hasStuckTask(int partitions) {
    return deployment.sourceTasks() > partitions && idleTimeoutMillis() == 0;
  }

  private static long idleTimeoutMillis(WatermarkConfig config) {
    return config.idleTimeout().map(Duration::toMillis).orElse(0L);
  }

  private static void check(Engine engine, Feature feature, String name, long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("the " + name + " must not be negative: " + millis);
    }
    if (millis > 0 && !engine.has(feature)) {
      throw new IllegalArgumentException(engine.label() + " has no " + name);
    }
  }
}
