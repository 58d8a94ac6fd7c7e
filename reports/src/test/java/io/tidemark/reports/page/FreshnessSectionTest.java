package io.tidemark.reports.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.jmh.experiment.StreamFreshness;
import io.tidemark.reports.results.FreshnessEntry;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import io.tidemark.strategies.plugin.Plugins;
import io.tidemark.workloads.generate.DriftingWorkload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreshnessSectionTest {
  @Test
  void whatARunWritesIsReadBackAndShown(@TempDir Path folder) throws IOException {
    StreamFreshness written =
        StreamFreshness.of(
            "jam",
            DriftingWorkload.CONGESTION.generate(2000, 1),
            Duration.ofMinutes(1),
            Plugins.none());
    Path file = folder.resolve("results.json");
    new ObjectMapper()
        .writeValue(
            file.toFile(),
            Map.of(
                "formatVersion",
                1,
                "benchmarks",
                List.of(
                    Map.of(
                        "benchmark",
                        "B",
                        "mode",
                        "avgt",
                        "unit",
                        "ns/op",
                        "forks",
                        List.of(List.of(1)))),
                "lateAgainstLag",
                List.of(written)));

    Results results = ResultFiles.read(file);

    assertThat(results.lateAgainstLag())
        .containsExactly(new FreshnessEntry("jam", written.figures()));
    Section section = FreshnessSection.of(results);
    assertThat(section.figures).hasSize(1);
    assertThat(section.tables.get(0).rows())
        .extracting(row -> row.get(0))
        .containsExactly("adaptive", "k-slack", "sliding-quantile", "best fixed bound");
  }
}
