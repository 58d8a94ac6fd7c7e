package io.tidemark.enginetests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.enginetests.Outcome.Closed;
import io.tidemark.reports.cli.Tidemark;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The {@code replay} command, called as a user calls it, but inside this JVM. */
final class Predictor {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String engine;
  private final List<String> deployment;
  private final Path traceFile;
  private final Path droppedFile;

  Predictor(RealEngine real, Path folder) {
    engine = real.name();
    deployment = real.deployment();
    this.traceFile = folder.resolve("trace.csv");
    this.droppedFile = folder.resolve("dropped.csv");
  }

  Outcome predict(Trial trial) throws IOException {
    trial.trace().writeCsv(traceFile);
    Files.deleteIfExists(droppedFile);
    JsonNode figures = JSON.readTree(run(trial.job())).required("engine");
    List<Integer> dropped = droppedLines();
    assertThat(dropped).hasSize(figures.required("dropped").asInt());
    Closed closed =
        new Closed(
            figures.required("windowsClosed").asLong(),
            figures.path("delayP50Millis").asLong(),
            figures.path("delayP99Millis").asLong());
    return new Outcome(dropped, figures.required("partlyDropped").asLong(), Optional.of(closed));
  }

  static List<String> options(Setup job) {
    List<String> options = optionsButTheBound(job);
    addMillis(options, "--max-lateness", job.bound());
    return options;
  }

  static List<String> optionsButTheBound(Setup job) {
    WindowShape windows = job.windows();
    List<String> options = new ArrayList<>();
    if (windows != null) {
      boolean sessions = windows.kind() == WindowShape.Kind.SESSION;
      addMillis(options, sessions ? "--session-gap" : "--window", windows.size());
      if (windows.kind() == WindowShape.Kind.HOPPING) {
        addMillis(options, "--slide", windows.slide());
      }
      addUnlessZero(options, "--window-offset", windows.offset());
    }
    addUnlessZero(options, "--allowed-lateness", job.allowedLateness());
    addUnlessZero(options, "--idle-timeout", job.idleTimeout());
    job.emitInterval().ifPresent(interval -> addMillis(options, "--emit-interval", interval));
    return options;
  }

  private static void addUnlessZero(List<String> options, String option, long millis) {
    if (millis != 0) {
      addMillis(options, option, millis);
    }
  }

  private static void addMillis(List<String> options, String option, long millis) {
    Collections.addAll(options, option, millis + "ms");
  }

  private String run(Setup job) {
    List<String> args = new ArrayList<>();
    Collections.addAll(args, "replay", traceFile.toString(), "--engine", engine, "--json");
    Collections.addAll(args, "--time-column", "t", "--arrival-column", "a");
    Collections.addAll(args, "--partition-column", "p", "--key-column", "k");
    Collections.addAll(args, "--dropped-out", droppedFile.toString(), "--order", "file");
    args.addAll(deployment);
    args.addAll(options(job));
    return output(args);
  }

  /** Runs a command that must succeed. */
  static String output(List<String> args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Tidemark.run(new PrintWriter(out), new PrintWriter(err), args.toArray(String[]::new));
    assertThat(exitCode).as("%s: %s", args, err).isZero();
    return out.toString();
  }

  private List<Integer> droppedLines() throws IOException {
    List<String> rows = Files.readAllLines(droppedFile);
    assertThat(rows.get(0)).startsWith("line,time,");
    return rows.stream()
        .skip(1)
        .map(row -> Integer.valueOf(row.substring(0, row.indexOf(','))))
        .sorted()
        .toList();
  }
}
