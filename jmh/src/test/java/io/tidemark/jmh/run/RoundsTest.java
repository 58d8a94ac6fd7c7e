package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundsTest {
  private static final Environment HERE = environment("17");
  private static final List<Cell> CELLS =
      List.of(Cell.of("B").with("n", 1), Cell.of("B").with("n", 2));

  @TempDir Path folder;
  private double score;

  @Test
  void aContinuedRunKeepsItsRoundsAndAlternatesTheirOrder() throws IOException {
    Path file = folder.resolve("run.json");
    ResultJson.write(Rounds.none(HERE, CELLS, 0).plusOne(this::next), file);

    Rounds continued = Rounds.none(HERE, CELLS, 0).continuedFrom(file).plusOne(this::next);

    assertThat(continued.benchmarks())
        .extracting(Results.Benchmark::forks)
        .containsExactly(List.of(List.of(1.0), List.of(4.0)), List.of(List.of(2.0), List.of(3.0)));
    assertThat(folder.toFile().list()).containsExactly("run.json");
  }

  @Test
  void anotherRunOrADamagedFileIsNotContinued() throws IOException {
    Path file = folder.resolve("run.json");
    Rounds same = Rounds.none(HERE, CELLS, 0);
    assertRefused(same, file, "no run to continue");
    ResultJson.write(same.plusOne(this::next), file);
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
    long before = Fingerprint.ofFiles(jar.toString());
    assertThat(Fingerprint.ofFiles(folder.toString())).isEqualTo(before);
    Files.writeString(jar, "two");
    assertThat(Fingerprint.ofFiles(jar.toString())).isNotEqualTo(before);
  }

  @Test
  void progressGoesByThePaceOfThisSitting() {
    List<String> lines = new ArrayList<>();
    long[] now = {0};
    Progress progress = new Progress(10, 5, 2, lines::add, () -> now[0]);
    for (int fork = 0; fork < 3; fork++) {
      now[0] += Duration.ofSeconds(5).toNanos();
      progress.forkDone();
    }
    assertThat(lines).containsExactly(" 44%  round 3 of 5, cell 2 of 10, about 2 min 20 s left");
  }

  private ForkResult next(Cell unused) {
    return new ForkResult(List.of(++score), 0.0, 0, null, null, null);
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
