package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.jmh.results.Names;
import io.tidemark.strategies.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ForksTest {
  private static final PlannedCell EXACT =
      PlannedCell.of(Names.BATCH_COST).with("strategy", "exact");

  @Test
  void aBenchmarkThatThrowsFailsTheRunWithItsCauseAndItsCell() {
    CellGroup group =
        new CellGroup(List.of(EXACT.with("form", "cubes"), EXACT.with("form", "array")));
    assertThatIOException()
        .isThrownBy(() -> new Forks(null, Plugins.none()).measure(group))
        .withMessageContaining("form=cubes: form is array, objects, buffer or buffers, not cubes");
  }

  @Test
  @Tag("slow")
  void eachCellOfAGroupGetsItsOwnFigures() throws IOException {
    PlannedCell floor = EXACT.with("strategy", "floor");
    CellGroup group = new CellGroup(List.of(floor, EXACT, EXACT.with("lateRate", "0.5")));

    List<ForkResult> results = new Forks(null, Plugins.none()).measure(group);

    assertThat(results).allSatisfy(result -> assertThat(result.scores()).hasSize(3));
    assertThat(results.get(0).lateShare()).isNull();
    assertThat(results.get(1).lateShare()).isCloseTo(0.01, within(0.001));
    assertThat(results.get(2).lateShare()).isCloseTo(0.5, within(0.001));
    assertThat(results).extracting(r -> r.twinScores() != null).containsExactly(false, true, false);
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
  @Tag("slow")
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void theProfilerStartsForEachEvent(@TempDir Path folder) throws IOException {
    List<String> notes = new ArrayList<>();
    FlameGraphs graphs = new FlameGraphs(new Forks(null, Plugins.none()), folder, notes::add);

    assertThat(graphs.record(List.of(EXACT), folder, "Linux", "amd64")).as("%s", notes).hasSize(2);
    assertThat(folder.resolve("flame/exact-cpu.html")).content().contains("ExactStrategy");
    assertThat(folder.resolve("flame/exact-alloc.html")).content().contains("startOver");
  }

  @Test
  void anotherPlatformGetsANoteAndNoFailure(@TempDir Path folder) throws IOException {
    List<String> notes = new ArrayList<>();
    FlameGraphs graphs = new FlameGraphs(new Forks(null, Plugins.none()), folder, notes::add);
    assertThat(graphs.record(List.of(PlannedCell.of("B")), folder, "Windows 11", "amd64"))
        .isEmpty();
    assertThat(notes).singleElement().asString().contains("Windows 11");
  }
}
