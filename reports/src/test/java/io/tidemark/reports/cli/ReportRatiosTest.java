package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.SyntheticRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportRatiosTest {
  /** The machine's speed in each fork. */
  private static final double[] SWING = {1, 2, 1.3, 1.9, 1.1};

  private static final double[] LUCK = {1, 1.01, 0.99, 1.02, 0.98};

  @TempDir Path folder;
  private final SyntheticRun run = new SyntheticRun(1).forks(0);

  @Test
  void theSwingOfTheMachineCancelsInPairedForks() throws IOException {
    scores(paired("exact", 400, SWING).putArray("twinForks"), 400, times(SWING, LUCK));
    paired("flink", 880, times(SWING, LUCK));

    JsonNode json = report();

    JsonNode lead = ratio(json, "exact", "flink");
    assertThat(lead.get("value").asDouble()).isCloseTo(2.2, within(0.001));
    assertThat(lead.get("low").asDouble()).isCloseTo(2.157, within(0.001));
    assertThat(lead.get("high").asDouble()).isCloseTo(2.243, within(0.001));
    assertThat(lead.get("params").get("batchSize").asText()).isEqualTo("1000");
    assertThat(lead.get("paired").asBoolean()).isTrue();
    assertThat(ratio(json, "exact", "exact").get("value").asDouble()).isCloseTo(1, within(0.001));
    assertThat(json.get("warnings").toString()).doesNotContain("noisy");
    assertThat(Files.readString(folder.resolve("index.html"))).contains("holds 1 in 1 of 1 ");
  }

  @Test
  void theSameScoresFromSeparateForksAreTooNoisy() throws IOException {
    paired("exact", 400, SWING);
    paired("flink", 880, times(SWING, LUCK)).put("pairing", 1);

    JsonNode json = report();

    assertThat(ratio(json, "exact", "flink").get("high").asDouble()).isGreaterThan(3);
    assertThat(ratio(json, "exact", "flink").get("paired").asBoolean()).isFalse();
    assertThat(json.get("warnings").toString()).contains("for 1 of 1 headline ratio");
  }

  @Test
  void oneForkGivesARatioWithoutEnds() throws IOException {
    paired("exact", 400, new double[] {1});
    paired("batch-max", 200, new double[] {1});

    JsonNode ratio = ratio(report(), "exact", "batch-max");

    assertThat(ratio.get("value").asDouble()).isCloseTo(0.5, within(1e-9));
    assertThat(ratio.get("low").isNull()).isTrue();
  }

  private ObjectNode paired(String strategy, double nanos, double[] factors) {
    ObjectNode cell = run.cell("BatchCostBenchmark", nanos, "strategy=" + strategy);
    scores(cell.put("pairing", 0).putArray("forks"), nanos, factors);
    return cell;
  }

  private static void scores(ArrayNode forks, double nanos, double[] factors) {
    for (double factor : factors) {
      forks.addArray().add(nanos * factor);
    }
  }

  private static double[] times(double[] left, double[] right) {
    double[] product = new double[left.length];
    Arrays.setAll(product, i -> left[i] * right[i]);
    return product;
  }

  private JsonNode report() throws IOException {
    CommandRun command = CommandRun.of("report", run.write(folder), "--json");
    assertThat(command.exitCode()).as(command.err()).isZero();
    JsonNode json = SyntheticRun.JSON.readTree(command.out());
    assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
    return json;
  }

  private static JsonNode ratio(JsonNode json, String subject, String over) {
    return json.get("ratios")
        .valueStream()
        .filter(ratio -> ratio.get("subject").asText().equals(subject))
        .filter(ratio -> ratio.get("over").asText().equals(over))
        .findFirst()
        .orElseThrow();
  }
}
