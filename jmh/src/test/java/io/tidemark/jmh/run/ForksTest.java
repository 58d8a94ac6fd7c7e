package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tidemark.strategies.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForksTest {
  @Test
  void aBenchmarkThatThrowsFailsTheRunWithItsCause() {
    Cell cell = Cell.of(Grid.BATCH_COST).with("strategy", "exact").with("form", "cubes");
    assertThatIOException()
        .isThrownBy(() -> new Forks(null, Plugins.none()).measure(cell))
        .withMessageContaining("form is array or objects, not cubes");
  }

  @Test
  void theProfilerIsPackedForEachPlatformThatWeName() {
    for (String[] platform :
        new String[][] {{"Linux", "amd64"}, {"Linux", "aarch64"}, {"Mac OS X", "aarch64"}}) {
      String resource = FlameGraphs.libraryResource(platform[0], platform[1]).orElseThrow();
      assertThat(FlameGraphs.class.getResource(resource)).isNotNull();
    }
  }

  @Test
  void anotherPlatformGetsANoteAndNoFailure(@TempDir Path folder) throws IOException {
    List<String> notes = new ArrayList<>();
    FlameGraphs graphs = new FlameGraphs(new Forks(null, Plugins.none()), folder, notes::add);
    assertThat(graphs.record(List.of(Cell.of("B")), folder, "Windows 11", "amd64")).isEmpty();
    assertThat(notes).singleElement().asString().contains("Windows 11");
  }
}
