package io.tidemark.reports.cli;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.engine.Engine;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.window.Windows;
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
          "tidemark (the default), flink, spark, kafka-streams, or in replay all to compare them.")
  private @Nullable String name;

  @Option(
      names = "--allowed-lateness",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "Flink: keeps a window open this much longer. Default: 0.")
  private @Nullable Duration allowedLateness;

  @Option(
      names = "--idle-timeout",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "Flink, Tidemark: stops waiting for a partition this silent. Default: never.")
  private @Nullable Duration idleTimeout;

  @Option(
      names = "--emit-interval",
      paramLabel = "D",
      converter = DurationConverter.class,
      description =
          "Flink's watermark interval (200ms) or Spark's trigger (1s); 0 for after each record.")
  private @Nullable Duration emitInterval;

  /** One for each engine to run, which is none for Tidemark without windows or idleness. */
  List<EngineSettings> settings(@Nullable Windows windows) {
    require(allowedLateness, "--allowed-lateness", Feature.ALLOWED_LATENESS);
    require(idleTimeout, "--idle-timeout", Feature.IDLE_TIMEOUT);
    require(emitInterval, "--emit-interval", Feature.EMIT_INTERVAL);
    if (idleTimeout != null && idleTimeout.isZero()) {
      throw new IllegalArgumentException(
          "--idle-timeout must be at least 1ms; leave it out for no idleness");
    }
    if (windows == null && !engines().equals(List.of(Engine.TIDEMARK))) {
      throw new IllegalArgumentException(
          "--engine " + name + " needs --window or --session-gap: only windows drop records");
    }
    return windows == null && idleTimeout == null
        ? List.of()
        : engines().stream().map(engine -> settings(engine, windows)).toList();
  }

  /** The one job to advise on, or null if there are no windows. */
  @Nullable EngineSettings oneJob(@Nullable Windows windows) {
    if (engines().size() > 1) {
      throw new IllegalArgumentException(
          "advise takes one --engine; replay --engine all compares them at a given bound");
    }
    List<EngineSettings> jobs = settings(windows);
    if (windows == null && !jobs.isEmpty()) {
      throw new IllegalArgumentException("--idle-timeout needs --window or --session-gap here");
    }
    return jobs.isEmpty() ? null : jobs.get(0);
  }

  /** Refuses an option that was given, unless a chosen engine has its feature. */
  void require(@Nullable Duration given, String option, Feature feature) {
    if (given != null && engines().stream().noneMatch(engine -> engine.has(feature))) {
      List<String> having =
          Arrays.stream(Engine.values()).filter(e -> e.has(feature)).map(Engine::label).toList();
      throw new IllegalArgumentException(
          "--engine %s has no %s, which is for %s"
              .formatted(engines().get(0).label(), option, Text.list(having)));
    }
  }

  private EngineSettings settings(Engine engine, @Nullable Windows windows) {
    EngineSettings settings = EngineSettings.of(engine, windows);
    if (allowedLateness != null && engine.has(Feature.ALLOWED_LATENESS)) {
      settings = settings.withAllowedLatenessMillis(allowedLateness.toMillis());
    }
    if (idleTimeout != null && engine.has(Feature.IDLE_TIMEOUT)) {
      settings = settings.withIdleTimeoutMillis(idleTimeout.toMillis());
    }
    if (emitInterval != null && engine.has(Feature.EMIT_INTERVAL)) {
      settings = settings.withEmitIntervalMillis(emitInterval.toMillis());
    }
    return settings;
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
}
