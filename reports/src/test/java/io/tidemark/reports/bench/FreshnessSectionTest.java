package io.tidemark.reports.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.experiment.Replays;
import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.results.Results;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.strategies.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreshnessSectionTest {
  @Test
  void whatARunWritesIsReadBackAndShown(@TempDir Path folder) throws IOException {
    StreamFreshness written =
        Replays.freshness(
            "jam",
            DriftingWorkload.CONGESTION.generate(2000, 1),
            Duration.ofMinutes(1),
            Plugins.none());
    SyntheticRun run = new SyntheticRun(1);
    run.root
        .putArray("lateAgainstLag")
        .addPOJO(new StreamFreshness(written.workload(), written.figures()));

    Results results = run.read(folder);

    assertThat(results.lateAgainstLag())
        .containsExactly(new StreamFreshness("jam", written.figures()));
    Page page =
        new Page(
            "",
            "",
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            "",
            List.of(FreshnessSection.of(results)));
    assertThat(page.allFigures()).hasSize(1);
    assertThat(page.allTables().get(0).rows())
        .extracting(row -> row.get(0))
        .containsExactly("adaptive", "k-slack", "sliding-quantile", "best fixed bound");
  }
}
