package io.tidemark.jmh.run;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.Environment;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The finished rounds of a run. A round is one fork of each of its groups, so that a machine's
 * drift hits all alike. Saved after each round, they let an interrupted run be continued.
 *
 * @param fingerprint of the measured code and the recording
 * @param seconds spent in these rounds
 * @param finished for each round, a result for each cell, or null for one that it left out
 */
record Rounds(
    int formatVersion,
    Environment environment,
    List<PlannedCell> cells,
    long fingerprint,
    String startedAt,
    double seconds,
    List<List<@Nullable ForkResult>> finished) {

  /** Measures one fork. */
  interface Measure {
    List<ForkResult> fork(CellGroup group) throws IOException;
  }

  static Rounds none(Environment environment, List<PlannedCell> cells, long fingerprint) {
    String now = Instant.now().toString();
    return new Rounds(RunResult.FORMAT_VERSION, environment, cells, fingerprint, now, 0, List.of());
  }

  /** Returns the rounds saved in a file, if they are of the same run as these. */
  Rounds continuedFrom(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException("there is no run to continue: " + file + " does not exist");
    }
    Rounds saved;
    try {
      JsonNode json = ResultJson.MAPPER.readTree(file.toFile());
      if (json.path("formatVersion").asInt() != formatVersion) {
        throw new IOException(file + " is not of format version " + formatVersion);
      }
      // Not the results' own mapper, which refuses the nulls of a round.
      saved = new ObjectMapper().treeToValue(json, Rounds.class);
    } catch (JacksonException e) {
      throw new IOException(file + " is damaged: " + e.getOriginalMessage(), e);
    }
    if (!environment.equals(saved.environment)) {
      throw new IOException(file + " was measured on another machine or JDK");
    }
    if (!cells.equals(saved.cells) || fingerprint != saved.fingerprint) {
      throw new IOException(
          file + " is of a run with another profile, trace, build, plug-in or options");
    }
    if (saved.finished == null
        || saved.finished.stream().anyMatch(round -> round.size() != cells.size())) {
      throw new IOException(file + " is damaged: a round lacks cells");
    }
    return saved;
  }

  /** Returns these rounds and one more, of these groups. */
  Rounds plusOne(List<CellGroup> groups, Measure measure) throws IOException {
    long start = System.nanoTime();
    List<@Nullable ForkResult> round = new ArrayList<>(Collections.nCopies(cells.size(), null));
    // Every other round runs backward, so that no group always follows the same one.
    boolean backward = finished.size() % 2 == 1;
    for (int step = 0; step < groups.size(); step++) {
      CellGroup group = groups.get(backward ? groups.size() - 1 - step : step);
      List<ForkResult> results = measure.fork(group);
      for (int place = 0; place < results.size(); place++) {
        round.set(cells.indexOf(group.cells().get(place)), results.get(place));
      }
    }
    List<List<@Nullable ForkResult>> all = new ArrayList<>(finished);
    all.add(round);
    double spent = seconds + (System.nanoTime() - start) / 1e9;
    return new Rounds(formatVersion, environment, cells, fingerprint, startedAt, spent, all);
  }

  List<RunResult.Benchmark> benchmarks() {
    Map<PlannedCell, Integer> pairings = new HashMap<>();
    List<CellGroup> paired = CellGroup.of(cells).stream().filter(CellGroup::isPaired).toList();
    for (int number = 0; number < paired.size(); number++) {
      for (PlannedCell cell : paired.get(number).cells()) {
        pairings.put(cell, number);
      }
    }
    return cells.stream().map(cell -> benchmark(cell, forksOf(cell), pairings.get(cell))).toList();
  }

  private List<ForkResult> forksOf(PlannedCell cell) {
    int index = cells.indexOf(cell);
    return finished.stream().map(round -> round.get(index)).filter(Objects::nonNull).toList();
  }

  private static RunResult.Benchmark benchmark(
      PlannedCell cell, List<ForkResult> forks, @Nullable Integer pairing) {
    Stream<ForkResult> counted = forks.stream().filter(fork -> fork.allocatedBytes() != null);
    return new RunResult.Benchmark(
        cell.benchmark(),
        cell.params(),
        cell.mode(),
        "ns/op",
        cell.threads(),
        forks.stream().map(ForkResult::scores).toList(),
        column(forks, ForkResult::allocatedBytes),
        counted.mapToDouble(ForkResult::lapBytes).average().orElse(0),
        forks.get(0).lateShare(), // Every lap is checked to give the same.
        column(forks, ForkResult::p50),
        column(forks, ForkResult::p99),
        pairing,
        column(forks, ForkResult::twinScores),
        forks.stream().anyMatch(ForkResult::cold) ? Boolean.TRUE : null);
  }

  private static <T> @Nullable List<T> column(
      List<ForkResult> forks, Function<ForkResult, @Nullable T> figure) {
    List<T> values = forks.stream().map(figure).filter(Objects::nonNull).toList();
    return values.isEmpty() ? null : values;
  }

  /** Tells runs apart whose forks must not be pooled: another build, recording or plug-in. */
  static long fingerprintOf(@Nullable Recording recording, Plugins plugins) throws IOException {
    long fingerprint = checksumOf(System.getProperty("java.class.path"));
    if (recording != null) {
      EventStream stream = recording.stream();
      fingerprint = 31 * fingerprint + Arrays.hashCode(stream.times());
      fingerprint = 31 * fingerprint + Arrays.hashCode(stream.arrivals());
    }
    for (PluginJar jar : plugins.jars()) {
      fingerprint = 31 * fingerprint + jar.sha256().hashCode();
    }
    return fingerprint;
  }

  /** Returns a checksum of the content of every jar and folder on a class path. */
  static long checksumOf(String classPath) throws IOException {
    CRC32 checksum = new CRC32();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (entry.isEmpty() || !Files.exists(Path.of(entry))) {
        continue;
      }
      try (Stream<Path> files = Files.walk(Path.of(entry))) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
            in.transferTo(OutputStream.nullOutputStream());
          }
        }
      }
    }
    return checksum.getValue();
  }
}
