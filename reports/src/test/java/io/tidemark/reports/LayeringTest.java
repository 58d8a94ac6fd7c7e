package io.tidemark.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
  /** Measuring and reporting meet only in the result files. */
  @Test
  void onlyTheBenchCommandUsesTheBenchmarks() throws IOException {
    List<Path> sources;
    try (Stream<Path> paths = Files.walk(Path.of("src/main/java"))) {
      sources = paths.filter(Files::isRegularFile).toList();
    }
    assertThat(sources).anyMatch(source -> source.endsWith("BenchCommand.java"));
    for (Path source : sources) {
      if (!source.endsWith("BenchCommand.java")) {
        assertThat(source).content().doesNotContain("io.tidemark.jmh", "org.openjdk.jmh");
      }
    }
  }
}
