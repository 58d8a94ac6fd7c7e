package io.tidemark.reports.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page says, without drawing its charts. */
class PageTest {
  @TempDir Path folder;

  @Test
  void opensWithThreePlainSentencesAndTheCostCharts() throws IOException {
    Page page = page(new SyntheticRun(1).noise(0).quickGrid().fidelity());
    assertThat(page.answer())
        .containsExactly(
            "Use exact: it is the cheapest strategy that gives every record the reference's verdict.",
            "At 1,000 records a batch, 1% late, exact is 5.9 times as fast as per-record and 2.1 times as fast as flink;"
                + " at worst (10 a batch, 1% late) it is 1.3 times as fast as flink.",
            "The shortcuts make mistakes: batch-max wrongly calls 17% of all records late; of the records that are late, sampled misses 90%, epoch 2% and conditional 2%.");
    assertThat(page.lead())
        .extracting(Figure::name)
        .containsExactly("cost-per-record", "cost-by-late-rate");
    assertThat(page.sections()).hasSizeLessThan(7);
  }

  @Test
  void claimsNoRatioThatItsIntervalCannotShow() throws IOException {
    SyntheticRun run = new SyntheticRun(1).forks(2).noise(3).fidelity();
    Stream.of("per-record", "exact", "flink")
        .forEach(
            name ->
                run.cell(
                    "BatchCostBenchmark", name.equals("flink") ? 10 : 100, "strategy=" + name));
    Page page = page(run);
    assertThat(page.answer().get(0)).contains("cannot tell which is cheaper");
    assertThat(page.answer().get(1)).doesNotContain("times as fast");
    assertThat(page.warnings().toString()).doesNotContainPattern("\\d,\\d{3},\\d{3}");
  }

  @Test
  void aStreamWithNothingLateClearsNoShortcut() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0);
    run.replay("trace", 1000, 0);
    run.cell("BatchCostBenchmark", 100, "strategy=flink");
    run.cell("BatchCostBenchmark", 150, "strategy=sampled");
    run.cell("BatchCostBenchmark", 400, "strategy=exact");
    assertThat(page(run).answer().get(0)).contains("exact").doesNotContain("flink");
    assertThat(page(run).answer().get(2)).startsWith("No record was late");
  }

  @Test
  void aCellThatDidNotWarmUpIsMarkedAndDecidesNothing() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0).fidelity();
    run.cell("BatchCostBenchmark", 900, "strategy=flink");
    run.cell("BatchCostBenchmark", 3000, "strategy=per-record");
    run.cell("BatchCostBenchmark", 30_000, "strategy=exact").putArray("allocatedBytes").add(21_700);
    Page page = page(run);
    assertThat(page.warnings())
        .anyMatch(line -> line.contains("did not warm up") && line.contains("strategy=exact"));
    assertThat(page.answer().get(0)).contains("exact did not warm up");
    assertThat(page.answer() + page.summary().toString()).doesNotContain("0.03", "30,000");
  }

  @Test
  void theWorstSettingIsAgainstTheFasterPeerWhicheverItIs() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0).fidelity();
    String[] settings = {"workload=steady", "workload=even"};
    double[][] costs = {{400, 1200, 1600}, {800, 1000, 600}};
    for (int i = 0; i < settings.length; i++) {
      run.cell("BatchCostBenchmark", costs[i][0], "strategy=exact", settings[i]);
      run.cell("BatchCostBenchmark", costs[i][1], "strategy=flink", settings[i]);
      run.cell("BatchCostBenchmark", costs[i][2], "strategy=jet", settings[i]);
    }
    assertThat(page(run).answer().get(1))
        .contains("3 times as fast as flink", "even) it is 0.75 times as fast as jet");
    run.cell("BatchCostBenchmark", 4800, "strategy=exact", "kernel=scalar");
    assertThat(page(run).answer().get(1)).contains("scalar) it is 0.25 times as fast as flink");
    assertThat(table(page(run), "fidelity").title()).contains("once a batch");
    run.cell("BatchCostBenchmark", 90, "strategy=exact", "batchSize=10").put("cold", true);
    assertThat(page(run).answer().get(1)).contains("3 times").doesNotContain("at worst");
  }

  @Test
  void oneFaultOnAnyStreamDisqualifies() throws IOException {
    SyntheticRun run = new SyntheticRun(1).quickGrid().fidelity();
    run.outcome(10, "exact").put("missedLate", 1);
    assertThat(page(run).answer().get(0)).startsWith("per-record gave every record");
    assertThat(page(run).warnings().get(0)).contains("exact claims", "misjudged 1 record");
  }

  @Test
  void saysWhenItCannotTellTwoApart() throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    run.cell("BatchCostBenchmark", 100, "strategy=exact");
    run.cell("BatchCostBenchmark", 101, "strategy=per-record");
    assertThat(page(run).answer()).anyMatch(s -> s.contains("cannot tell which is cheaper"));
  }

  @Test
  void namesNoWinnerWithoutEvidence() throws IOException {
    assertThat(page(new SyntheticRun(1).quickGrid()).answer().get(0))
        .contains("replayed no stream");
    SyntheticRun onlySampled = new SyntheticRun(1).fidelity();
    onlySampled.cell("BatchCostBenchmark", 100, "strategy=sampled");
    assertThat(page(onlySampled).answer().get(0)).startsWith("No strategy");
  }

  @Test
  void warnsOfShortAndNoisyRunsOnly() throws IOException {
    assertThat(page(new SyntheticRun(1).noise(0.01).quickGrid()).warnings()).isEmpty();
    assertThat(page(new SyntheticRun(1).noise(0.2).quickGrid()).warnings())
        .singleElement()
        .asString()
        .startsWith("Too noisy");
    assertThat(page(new SyntheticRun(1).forks(1).quickGrid()).warnings())
        .singleElement()
        .asString()
        .contains("one fork");
    assertThat(page(new SyntheticRun(1).forks(2).quickGrid()).warnings().get(0))
        .contains("fewer than 5 forks");
  }

  @Test
  void listsWhereExactLoses() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0.001);
    run.cell("BatchCostBenchmark", 4, "strategy=per-record", "batchSize=1");
    run.cell("BatchCostBenchmark", 8, "strategy=exact", "batchSize=1");
    run.cell("BatchCostBenchmark", 800, "strategy=flink");
    run.cell("BatchCostBenchmark", 400, "strategy=exact");
    run.cell("BatchCostBenchmark", 1200, "strategy=exact", "kernel=scalar");
    assertThat(table(page(run), "losses").rows())
        .extracting(row -> row.get(0) + "|" + row.get(1))
        .containsExactly(
            "BatchCost: 1 a batch, 1% late|per-record",
            "BatchCost: 1,000 a batch, 1% late, scalar|flink");
  }

  @Test
  void aFullRunHasEverySection() throws IOException {
    Page page = page(new SyntheticRun(1).noise(0).fullGrid().fidelity().stress(30));
    assertThat(page.allFigures())
        .extracting(Figure::name)
        .doesNotHaveDuplicates()
        .contains(
            "cost-per-batch",
            "cost-per-record",
            "cost-by-late-rate",
            "cost-by-workload",
            "speed-up",
            "cost-against-misjudged",
            "wrongly-late-backfill",
            "lag",
            "mergers-stalled",
            "pipeline",
            "contention",
            "passes");
    assertThat(page.allTables()).extracting(Table::name).doesNotHaveDuplicates();
    assertThat(table(page, "cost-model").rows().get(0))
        .startsWith("per-record", "10 [10, 10]", "2.4 [2.4, 2.4]");
    assertThat(table(page, "peer-lead").rows())
        .extracting(row -> row.get(0).replace("1,000 a batch, 1% late, ", ""))
        .contains("objects", "scalar", "minAdvance 0", "jitter");
    assertThat(table(page, "percentiles").rows().get(0).get(3)).startsWith("925");
    assertThat(table(page, "stress-controls").rows().get(0))
        .startsWith("RelaxedUpdates", "caught", "1,000", "30", "3%");
  }

  @Test
  void saysThatNoStressRunWasFound() throws IOException {
    assertThat(page(new SyntheticRun(1)).sections())
        .anyMatch(
            section -> String.join("", section.paragraphs()).contains("No stress run was found"));
  }

  @Test
  void aTraceRunSpeaksOfItsRecording() throws IOException {
    SyntheticRun run = new SyntheticRun(1);
    run.root.putObject("trace").put("name", "phones.csv").put("records", 9600);
    for (int size : new int[] {100, 1000}) {
      run.cell(
          "BatchCostBenchmark",
          size,
          "strategy=exact",
          "workload=trace",
          "minAdvance=0",
          "maxLateness=5000",
          "lateRate=0",
          "batchSize=" + size);
      run.replay("trace", size, 0);
    }
    Page page = page(run);
    assertThat(page.subtitle()).contains("recording phones.csv");
    assertThat(page.summary().get(0).title())
        .contains("1,000 a batch, maxLateness 5000, minAdvance 0, trace");
    assertThat(page.allFigures())
        .extracting(Figure::name)
        .contains("cost-per-batch", "wrongly-late-trace")
        .doesNotContain("cost-by-late-rate");
  }

  @Test
  void anyPartOfARunMayBeMissing() throws IOException {
    Random random = new Random(3);
    for (int trial = 0; trial < 40; trial++) {
      SyntheticRun run = new SyntheticRun(trial).forks(1 + trial % 3).fullGrid().fidelity();
      double kept = Math.pow(random.nextDouble(), 2);
      List<JsonNode> lists = new ArrayList<>(run.root.findValues("strategies"));
      Stream.of("benchmarks", "fidelity", "operations").map(run.root::get).forEach(lists::add);
      lists.forEach(list -> ((ArrayNode) list).removeIf(any -> random.nextDouble() > kept));
      Page page = page(run);
      assertThat(page.answer() + page.allTables().toString())
          .doesNotContain("NaN", "Infinity", "null");
    }
  }

  private Page page(SyntheticRun run) throws IOException {
    return Report.page(run.read(folder), folder);
  }

  private static Table table(Page page, String name) {
    return page.allTables().stream().filter(t -> t.name().equals(name)).findFirst().orElseThrow();
  }
}
