package io.tidemark.reports.cli;

import io.tidemark.core.text.Text;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.Windows;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose an engine and set it up. */
final class EngineOptions {
  private static final String ALL = "all";

  @Option(
      names = "--engine",
      paramLabel = "E",
      description =
          "tidemark (the default), flink, spark, kafka-streams, or in replay all to compare them. Without a window: a join in Flink, or deduplication in Spark.")
  private @Nullable String name;

  @Option(
      names = "--allowed-lateness",
      paramLabel = "D",
      description = "Flink: keeps a window open this much longer. Default: 0.")
  private @Nullable Duration allowedLateness;

  @Option(
      names = "--idle-timeout",
      paramLabel = "D",
      description = "Flink, Tidemark: stops waiting for a partition this silent. Default: never.")
  private @Nullable Duration idleTimeout;

  @Option(
      names = "--emit-interval",
      paramLabel = "D",
      description =
          "Flink's watermark interval (200ms) or Spark's trigger (1s); 0, the default without arrival times, for after each record.")
  private @Nullable Duration emitInterval;

  @Option(
      names = "--source-tasks",
      paramLabel = "N",
      description =
          "Flink: the source's parallelism. Default: the worse of 1 and one for each partition.")
  private @Nullable Integer sourceTasks;

  @Option(
      names = "--catch-up-rate",
      paramLabel = "N",
      description =
          "Records a second that one task gets through in a backlog. Default: 1000, or twice the trace's rate if that is more.")
  private @Nullable Long catchUpRate;

  @Option(
      names = "--scheduled",
      description =
          "Spark: is started once every --emit-interval, and stops when it has caught up.")
  private @Nullable Boolean scheduled;

  /** One for each engine to run, which is none for Tidemark without windows or idleness. */
  List<Job> jobs(@Nullable Windows windows, Job reference) {
    require(allowedLateness, "--allowed-lateness", Feature.ALLOWED_LATENESS);
    require(idleTimeout, "--idle-timeout", Feature.IDLE_TIMEOUT);
    require(emitInterval, "--emit-interval", Feature.EMIT_INTERVAL);
    require(sourceTasks, "--source-tasks", Feature.SOURCE_TASKS);
    require(scheduled, "--scheduled", Feature.SCHEDULE);
    Failures.require(
        scheduled == null || (emitInterval != null && !emitInterval.isZero()),
        "--scheduled needs the time between two runs, such as --emit-interval 30m");
    Failures.require(
        windows != null || allowedLateness == null,
        "--allowed-lateness needs --window or --session-gap; a join has none");
    Failures.require(sourceTasks == null || sourceTasks >= 1, "--source-tasks must be at least 1");
    Failures.require(catchUpRate == null || catchUpRate >= 1, "--catch-up-rate must be at least 1");
    requirePositive(idleTimeout);
    if (windows == null && idleTimeout == null && engines().equals(List.of(Engine.TIDEMARK))) {
      return List.of();
    }
    return modelled(
        engines().stream().map(engine -> job(engine, windows, reference)).toList(), false);
  }

  /** Refuses a single job that is not modelled. Of several, it leaves those out. */
  static List<Job> modelled(List<Job> jobs, boolean severalInputs) {
    if (jobs.size() == 1) {
      jobs.get(0).requireModelled(severalInputs);
      return jobs;
    }
    return jobs.stream().filter(job -> job.drops() && job.isModelled(severalInputs)).toList();
  }

  /** The one job to advise on, which is the reference if there are no windows. */
  Job oneJob(@Nullable Windows windows) {
    Failures.require(
        engines().size() == 1,
        "advise takes one --engine; replay --engine all compares them at a given bound");
    Job reference = Job.of(Engine.TIDEMARK, null);
    List<Job> jobs = jobs(windows, reference);
    Failures.require(
        jobs.stream().allMatch(Job::drops),
        "--idle-timeout needs --window, --session-gap or --engine flink here");
    return jobs.isEmpty() ? reference : jobs.get(0);
  }

  /** Refuses an option that was given, unless a chosen engine has its feature. */
  void require(@Nullable Object given, String option, Feature feature) {
    if (given != null && engines().stream().noneMatch(engine -> engine.has(feature))) {
      List<String> having =
          Arrays.stream(Engine.values()).filter(e -> e.has(feature)).map(Engine::label).toList();
      throw new IllegalArgumentException(
          "--engine %s has no %s, which is for %s"
              .formatted(engines().get(0).label(), option, Text.list(having)));
    }
  }

  /** Each engine takes those of the options that it has. */
  private Job job(Engine engine, @Nullable Windows windows, Job reference) {
    int tasks = sourceTasks != null && engine.has(Feature.SOURCE_TASKS) ? sourceTasks : 0;
    long rate = catchUpRate == null ? 0 : catchUpRate;
    boolean runs = scheduled != null && engine.has(Feature.SCHEDULE);
    return new Job(
            engine,
            windows,
            reference.config(),
            reference.batchSize(),
            millis(allowedLateness, engine.has(Feature.ALLOWED_LATENESS), 0),
            millis(emitInterval, engine.has(Feature.EMIT_INTERVAL), Job.USUAL_INTERVAL),
            new Deployment(tasks, rate, Deployment.Merge.ENGINE, runs))
        .withIdleTimeoutMillis(millis(idleTimeout, engine.has(Feature.IDLE_TIMEOUT), 0));
  }

  private static long millis(@Nullable Duration given, boolean applies, long otherwise) {
    return given != null && applies ? given.toMillis() : otherwise;
  }

  private List<Engine> engines() {
    if (name == null) {
      return List.of(Engine.TIDEMARK);
    }
    String label = name.toLowerCase(Locale.ROOT);
    return label.equals(ALL)
        ? List.of(Engine.values())
        : List.of(Engine.labelled(label).orElseThrow(this::unknown));
  }

  private IllegalArgumentException unknown() {
    List<String> labels = Arrays.stream(Engine.values()).map(Engine::label).toList();
    return new IllegalArgumentException(
        "--engine '%s' is no engine; write %s or %s"
            .formatted(name, String.join(", ", labels), ALL));
  }

  static void requirePositive(@Nullable Duration idleTimeout) {
    Failures.require(
        idleTimeout == null || !idleTimeout.isZero(),
        "--idle-timeout must be at least 1ms; leave it out for no idleness");
  }
}
