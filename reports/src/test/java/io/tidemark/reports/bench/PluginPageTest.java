package io.tidemark.reports.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.page.Page;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page claims when a plug-in is the fastest subject. */
class PluginPageTest {
  @TempDir Path folder;

  @Test
  void aRightOneWinsWithACaveat() throws IOException {
    Page page = page("v. 2", false, "exact");
    assertThat(page.answer().get(0)).startsWith("v. 2 is the cheapest").contains("tidemark check");
    assertThat(page.warnings()).isEmpty();
  }

  @Test
  void aWrongOneDoesNotWinAndIsWarnedOf() throws IOException {
    Page page = page("mine", false, "sampled");
    assertThat(page.answer().get(0)).startsWith("Use exact");

    assertThat(page.warnings()).singleElement().asString().contains("mine", "83,700 records");
  }

  @Test
  void oneOfAnotherRuleMisjudgesNothing() throws IOException {
    Page page = page("mine", true, "sampled");
    assertThat(page.answer().get(0)).startsWith("Use exact");
    assertThat(page.answer().toString()).doesNotContain("mine");
    assertThat(page.warnings()).isEmpty();
    assertThat(page.allTables())
        .filteredOn(table -> table.name().matches("fidelity|replays|lag"))
        .hasSize(3)
        .flatExtracting(table -> table.rows())
        .noneMatch(row -> row.contains("mine"));
    assertThat(page.summary().get(0).rows().get(0)).startsWith("mine").endsWith("n/a", "n/a");
  }

  private Page page(String name, boolean approximate, String judgesLike) throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0).quickGrid().fidelity();
    run.root
        .withArray("plugins")
        .addObject()
        .put("name", name)
        .put("approximate", approximate)
        .put("jar", "my.jar")
        .put("sha256", "0".repeat(64));
    run.cell("BatchCostBenchmark", 100, "strategy=" + name);
    for (int i = 0; i < run.root.get("fidelity").size(); i++) {
      ObjectNode stream = (ObjectNode) run.root.get("fidelity").get(i);
      stream.withArray("strategies").add(run.outcome(i, judgesLike).deepCopy().put("name", name));
    }
    return Report.page(run.read(folder), folder);
  }
}
