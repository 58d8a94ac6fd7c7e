package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;

import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundsTest {
  private static final Environment HERE = environment("17");
  private static final List<PlannedCell> CELLS =
      List.of(PlannedCell.of("B").with("n", 1), PlannedCell.of("B").with("n", 2));

  @TempDir Path folder;
  private double score;

  @Test
  void aContinuedRunKeepsItsRoundsAndAlternatesTheirOrder() throws IOException {
    Path file = folder.resolve("run.json");
    ResultJson.write(Rounds.none(HERE, CELLS, 0).plusOne(CellGroup.of(CELLS), this::next), file);

    Rounds continued =
        Rounds.none(HERE, CELLS, 0).continuedFrom(file).plusOne(CellGroup.of(CELLS), this::next);

    assertThat(continued.benchmarks())
        .extracting(RunResult.Benchmark::forks)
        .containsExactly(List.of(List.of(1.0), List.of(4.0)), List.of(List.of(2.0), List.of(3.0)));
    assertThat(folder.toFile().list()).containsExactly("run.json");
  }

  @Test
  void anotherRunOrADamagedFileIsNotContinued() throws IOException {
    Path file = folder.resolve("run.json");
    Rounds same = Rounds.none(HERE, CELLS, 0);
    assertRefused(same, file, "no run to continue");
    ResultJson.write(same.plusOne(CellGroup.of(CELLS), this::next), file);
    assertRefused(Rounds.none(environment("25"), CELLS, 0), file, "another machine or JDK");
    assertRefused(Rounds.none(HERE, CELLS.subList(0, 1), 0), file, "another profile");
    assertRefused(Rounds.none(HERE, CELLS, 9), file, "trace");
    Files.writeString(file, Files.readString(file).substring(0, 200));
    assertRefused(same, file, "damaged");
    Files.writeString(file, "{\"formatVersion\":2}");
    assertRefused(same, file, "format version 1");
  }

  @Test
  void changedCodeChangesTheFingerprint() throws IOException {
    Path jar = Files.writeString(folder.resolve("a.jar"), "one");
    long before = Rounds.checksumOf(jar.toString());
    assertThat(Rounds.checksumOf(folder.toString())).isEqualTo(before);
    Files.writeString(jar, "two");
    assertThat(Rounds.checksumOf(jar.toString())).isNotEqualTo(before);
  }

  @Test
  void cellsOfOneGroupShareAPairingAndAlwaysHaveAsManyForks() throws IOException {
    PlannedCell small = PlannedCell.of(Names.BATCH_COST).with("batchSize", 10);
    PlannedCell large = small.with("batchSize", 100);
    List<PlannedCell> cells =
        List.of(
            small.with("strategy", "jet"),
            large.with("strategy", "jet"),
            small.with("strategy", "exact"),
            PlannedCell.of("B"));
    List<CellGroup> groups = CellGroup.of(cells);
    Path file = folder.resolve("run.json");
    ResultJson.write(
        Rounds.none(HERE, cells, 0)
            .plusOne(groups, this::next)
            .plusOne(groups.subList(0, 1), this::next),
        file);

    Rounds rounds = Rounds.none(HERE, cells, 0).continuedFrom(file);

    assertThat(rounds.benchmarks())
        .extracting(cell -> cell.pairing(), cell -> cell.forks())
        .containsExactly(
            tuple(0, List.of(List.of(1.0), List.of(5.0))),
            tuple(1, List.of(List.of(3.0))),
            tuple(0, List.of(List.of(2.0), List.of(6.0))),
            tuple(null, List.of(List.of(4.0))));
  }

  private List<ForkResult> next(CellGroup group) {
    return group.cells().stream()
        .map(cell -> new ForkResult(List.of(++score), 0.0, 0, null, null, null, null, false))
        .toList();
  }

  private static void assertRefused(Rounds rounds, Path file, String cause) {
    assertThatIOException()
        .isThrownBy(() -> rounds.continuedFrom(file))
        .withMessageContaining(cause);
  }

  private static Environment environment(String jdk) {
    return new Environment("cpu", 2, 1, "os", "arch", jdk, "jvm", "vector", 256);
  }
}
