package io.tidemark.jmh.run;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.results.StoredRun;
import io.tidemark.jmh.results.StoredRun.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The finished rounds of a run. A round is one fork of each of its heats, so that a machine's drift
 * hits all alike. Saved after each round, they let an interrupted run be continued.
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
    List<ForkResult> fork(Heat heat) throws IOException;
  }

  static Rounds none(Environment environment, List<PlannedCell> cells, long fingerprint) {
    return new Rounds(
        StoredRun.FORMAT_VERSION,
        environment,
        cells,
        fingerprint,
        Instant.now().toString(),
        0,
        List.of());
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
      saved = ResultJson.MAPPER.treeToValue(json, Rounds.class);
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

  /** Returns these rounds and one more, of these heats. */
  Rounds plusOne(List<Heat> heats, Measure measure) throws IOException {
    long start = System.nanoTime();
    List<@Nullable ForkResult> round = new ArrayList<>(Collections.nCopies(cells.size(), null));
    // Every other round runs backward, so that no heat always follows the same one.
    boolean backward = finished.size() % 2 == 1;
    for (int step = 0; step < heats.size(); step++) {
      Heat heat = heats.get(backward ? heats.size() - 1 - step : step);
      List<ForkResult> results = measure.fork(heat);
      for (int place = 0; place < results.size(); place++) {
        round.set(cells.indexOf(heat.cells().get(place)), results.get(place));
      }
    }
    List<List<@Nullable ForkResult>> all = new ArrayList<>(finished);
    all.add(round);
    double spent = seconds + (System.nanoTime() - start) / 1e9;
    return new Rounds(formatVersion, environment, cells, fingerprint, startedAt, spent, all);
  }

  List<StoredRun.Benchmark> benchmarks() {
    Map<PlannedCell, Integer> pairings = new HashMap<>();
    List<Heat> paired = Heat.of(cells).stream().filter(Heat::isPaired).toList();
    for (int number = 0; number < paired.size(); number++) {
      for (PlannedCell cell : paired.get(number).cells()) {
        pairings.put(cell, number);
      }
    }
    return cells.stream()
        .map(cell -> Entries.benchmark(cell, forksOf(cell), pairings.get(cell)))
        .toList();
  }

  private List<ForkResult> forksOf(PlannedCell cell) {
    int index = cells.indexOf(cell);
    return finished.stream().map(round -> round.get(index)).filter(Objects::nonNull).toList();
  }
}
