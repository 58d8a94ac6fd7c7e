package io.tidemark.reports.hypotheses;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.SyntheticRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each support must follow the data, so each rule is shown both ways. */
class HypothesesTest {
  @TempDir Path folder;

  @Test
  void anEmptyRunMeasuresNothing() throws IOException {
    assertThat(Hypothesis.judgeAll(new SyntheticRun(1).read(folder)))
        .hasSize(11)
        .allMatch(hypothesis -> hypothesis.support() == Support.NOT_MEASURED);
  }

  @Test
  void h1FollowsTheCounts() throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    assertThat(hypothesis(run, 1).evidence()).contains("3,010 atomic operations (fails)");
    assertThat(support(run, 1)).isEqualTo("fails");
    ((ObjectNode) run.root.at("/operations/0")).put("atomicOperations", 4500);
    assertThat(support(run, 1)).isEqualTo("holds");
  }

  @ParameterizedTest
  @CsvSource({
    "2400, 5, fails",
    "22500, 5, holds",
    "20000, 5, inconclusive",
    "40000, 5, fails",
    "2400, 1, inconclusive"
  })
  void h2FollowsTheInterval(double nanos, int forks, String expected) throws IOException {
    SyntheticRun run = new SyntheticRun(1).forks(forks);
    run.cell("BatchCostBenchmark", nanos, "strategy=per-record", "lateRate=0");
    assertThat(support(run, 2)).isEqualTo(expected);
  }

  @Test
  void h3FailsOnAStreamOrACounterexample() throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    assertThat(String.join("; ", hypothesis(run, 3).evidence()))
        .contains("in the batch [0, 1] batch-max judges index 0 late and per-record none");
    JsonNode example = run.root.remove("counterexample");
    assertThat(support(run, 3)).isEqualTo("fails");
    everyOutcome(run, "batch-max", o -> o.put("extraLate", 0).put("wronglyLate", 0));
    assertThat(support(run, 3)).isEqualTo("holds");
    run.root.set("counterexample", example);
    assertThat(support(run, 3)).isEqualTo("fails");
  }

  @ParameterizedTest
  @CsvSource({"30000, 2500, holds", "15000, 2500, fails", "3000, 250, fails"})
  void h4NeedsEveryPart(double reference, double sampled, String expected) throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    assertThat(support(run, 4)).as("counts without costs").isEqualTo("inconclusive");
    run.cell("BatchCostBenchmark", reference, "strategy=per-record", "lateRate=0");
    run.cell("BatchCostBenchmark", sampled, "strategy=sampled", "lateRate=0");
    assertThat(support(run, 4)).isEqualTo(expected);
  }

  @Test
  void h5FollowsTheShareOfLateRecordsFound() throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    assertThat(support(run, 5)).isEqualTo("fails");
    assertThat(hypothesis(run, 5).evidence().get(0)).startsWith("it misses 2,700 of 3,000");
    run.outcome(7, "sampled").put("missedLate", 50).put("late", 950);
    assertThat(support(run, 5)).isEqualTo("holds only when the workload is jitter");
  }

  @Test
  void h6NamesTheBatchSizesAtWhichItHolds() throws IOException {
    SyntheticRun run = new SyntheticRun(1).quickGrid().fidelity();
    assertThat(support(run, 6)).isEqualTo("holds only when batches hold at least 1,000");
    everyOutcome(run, "epoch", o -> o.put("detectionDelayMaxMillis", 10));
    assertThat(support(run, 6)).isEqualTo("holds");
    run.slow(0.5, cell -> cell.at("/params/strategy").asText().equals("epoch"));
    assertThat(support(run, 6)).isEqualTo("fails");
  }

  @Test
  void h7FollowsUpdatesAndLag() throws IOException {
    SyntheticRun run = new SyntheticRun(1).fidelity();
    assertThat(support(run, 7)).isEqualTo("holds");
    run.outcome(9, "conditional").put("updates", 900_000);
    assertThat(support(run, 7))
        .isEqualTo("holds only when the workload is steady or jitter, and on 1 other stream");
    everyOutcome(run, "conditional", o -> o.put("lagMaxMillis", 601));
    assertThat(support(run, 7)).isEqualTo("fails");
  }

  @Test
  void h8GivesTheCeilingAndTheWorkAtWhichItWouldHold() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0);
    run.cell("BatchCostBenchmark", 2400, "strategy=per-record", "lateRate=0");
    run.cell("BatchCostBenchmark", 400, "strategy=batch-max", "lateRate=0");
    assertThat(support(run, 8)).isEqualTo("fails");
    assertThat(String.join("; ", hypothesis(run, 8).evidence()))
        .contains("at most 0.0024%", "at 39.6 to 99.6 ns of work");
  }

  @Test
  void h8HoldsIfThePipelineGainsThatMuch() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0.001);
    Map.of("per-record", 1.0, "batch-max", 1.03, "sampled", 1.07)
        .forEach(
            (name, gain) ->
                run.cell("PipelineBenchmark", 1e8 / gain, "strategy=" + name, "workMicros=100"));
    assertThat(support(run, 8)).isEqualTo("holds");
  }

  @Test
  void h9AndH10NameTheirConditions() throws IOException {
    SyntheticRun run = new SyntheticRun(1).noise(0.01).fullGrid();
    assertThat(support(run, 9)).isEqualTo("holds only when batches hold 4,000,000");
    assertThat(support(run, 10)).isEqualTo("holds only when the threads' managers are shared");
    run.slow(2, cell -> cell.at("/params/passes").asText().equals("two"));
    assertThat(support(run, 9)).isEqualTo("holds");
    run.slow(
        20,
        cell ->
            cell.at("/params/sharing").asText().equals("alone")
                && cell.at("/params/strategy").asText().equals("per-record"));
    assertThat(support(run, 10)).isEqualTo("fails");
  }

  @Test
  void h11CanBeRefutedButNotProved() throws IOException {
    assertThat(support(new SyntheticRun(1).stress(1), 11)).isEqualTo("fails");
    assertThat(support(new SyntheticRun(1).stress(0), 11)).isEqualTo("inconclusive");
    SyntheticRun otherRule = new SyntheticRun(1).stress(1);
    ((ObjectNode) otherRule.root.at("/stress/tests/1")).put("name", "SmallStep/RelaxedManager");
    assertThat(support(otherRule, 11)).startsWith("not measured");
  }

  private static void everyOutcome(SyntheticRun run, String strategy, Consumer<ObjectNode> edit) {
    IntStream.range(0, run.root.get("fidelity").size())
        .forEach(i -> edit.accept(run.outcome(i, strategy)));
  }

  private String support(SyntheticRun run, int number) throws IOException {
    return hypothesis(run, number).supportText();
  }

  private Hypothesis hypothesis(SyntheticRun run, int number) throws IOException {
    Hypothesis hypothesis = Hypothesis.judgeAll(run.read(folder)).get(number - 1);
    assertThat(hypothesis.id()).isEqualTo("H" + number);
    return hypothesis;
  }
}
