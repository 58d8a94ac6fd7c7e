package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.conformance.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"per-record", "exact", "adaptive"})
  void theSoundStrategiesPass(String name) throws IOException {
    CommandRun run = CommandRun.of("check", "--strategy", name, "--cases", 20, "--json");
    assertThat(run.exitCode()).isZero();
    JsonNode json = new ObjectMapper().readTree(run.out());
    assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(json.findValuesAsText("name"))
        .containsExactly(name, "manager", "threads", "time-units");
    assertThat(json.findValuesAsText("casesPassed")).containsExactly("682", "6", "20");
  }

  @Test
  void aFailureIsPrintedWithItsRuleItsCaseAndItsCommand() {
    CommandRun run = CommandRun.of("check", "--strategy", "batch-max");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "FAILED batch-max",
            "breaks the rule record-by-record",
            "however the stream is cut into batches",
            "maxLateness 60000 (the default)",
            "the batch [0, 1]",
            "expected: -60000",
            "actual:   -59999",
            "check --seed 1 --strategy batch-max");
  }

  @ParameterizedTest
  @ValueSource(strings = {"batch-max", "sampled", "epoch", "conditional"})
  void aVariantFollowsItsOwnRule(String name) {
    CommandRun run = CommandRun.of("check", "--strategy", name, "--rule", name, "--cases", 40);
    assertThat(run.out()).startsWith("PASSED " + name + " (held to the rule of " + name + ")");
  }

  @Test
  void aDepartureFromANamedRuleIsNotBlamedOnTheRulesOfPerRecord() {
    CommandRun run = CommandRun.of("check", "--strategy", "exact", "--rule", "batch-max");
    assertThat(run.out()).contains("breaks the rule named-rule", "the batch [0, 1]");
  }

  @Test
  void printsTheVectors() throws IOException {
    String merges = CommandRun.of("check", "--vectors", "merges").out();
    assertThat(new ObjectMapper().readTree(merges)).hasSize(42);
  }

  @Test
  void theManualListsEveryRule() throws IOException {
    assertThat(Files.readString(Path.of("../docs/check.md")))
        .contains(Stream.of(Rule.values()).map(rule -> "`" + rule.id() + "`").toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check | give one thing
          check --strategy exact -- cat | give one thing
          check mine.jar | put -- before
          check --strategy nobody | unknown strategy 'nobody'
          check --plugin absent.jar | no such file
          check --strategy exact --cases -1 | --cases
          check --strategy exact --timeout 0 | --timeout
          check --approximate -- cat | only for --plugin
          check --rule nobody -- cat | unknown rule 'nobody'
          check --strategy exact --approximate --rule epoch | not both
          check -- ./absent-engine | absent-engine
          """)
  void badUsageIsOneLine(String command, String cause) {
    CommandRun.of((Object[]) command.split(" ")).assertRefused(cause);
  }
}
