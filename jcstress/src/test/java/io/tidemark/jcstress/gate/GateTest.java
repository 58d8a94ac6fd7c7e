package io.tidemark.jcstress.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final Run.Sampler UNUSED =
      (mode, checks) -> {
        throw new AssertionError("nothing should run");
      };

  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private Path file;

  @BeforeEach
  void leaveAnOldSummary(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.resolve("summary.json"), "{\"status\":\"passed\"}");
  }

  private int gate(String mode, String filter, int cores, Run.Sampler sampler) throws IOException {
    String[] args = {mode, file.toString(), filter};
    return Gate.run(args, cores, sampler, new PrintStream(output, true, UTF_8));
  }

  private JsonNode summary() throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  @Test
  void aPassedRunWritesTheDocumentedSummary() throws IOException {
    assertThat(gate("long", ".*", 2, Forks::good)).isZero();
    JsonNode summary = summary();
    assertThat(summary.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "formatVersion",
            "mode",
            "status",
            "finishedAt",
            "jdk",
            "arch",
            "cores",
            "problems",
            "tests");
    assertThat(summary.get("formatVersion").intValue()).isEqualTo(1);
    assertThat(summary.get("mode").textValue()).isEqualTo("long");
    assertThat(summary.get("status").textValue()).isEqualTo("passed");
    assertThat(Instant.parse(summary.get("finishedAt").textValue())).isAfter(Instant.EPOCH);
    assertThat(summary.get("problems")).isEmpty();
    assertThat(summary.get("tests")).hasSameSizeAs(Check.plan());
    String control =
        """
        {"name": "FirstUpdates/RelaxedManager",
         "description": "Two racing first updates leave the greater watermark.",
         "control": true, "samples": 20000000, "violations": 4000, "passed": true}
        """;
    assertThat(summary.get("tests")).contains(new ObjectMapper().readTree(control));
  }

  @ParameterizedTest(name = "{0} cores")
  @CsvSource({"1", "2"})
  void aFilterThatMatchesNothingFails(int cores) throws IOException {
    assertThat(gate("short", "NoSuchTest", cores, UNUSED)).isEqualTo(1);
    assertThat(summary().get("status").textValue()).isEqualTo("failed");
    assertThat(output.toString(UTF_8))
        .contains("FAILED", "No test matches the filter 'NoSuchTest'");
  }

  @Test
  void oneCoreSaysThatItCouldNotCheck() throws IOException {
    assertThat(gate("short", ".*", 1, UNUSED)).isZero();
    assertThat(summary().get("status").textValue()).isEqualTo("unchecked");
    assertThat(output.toString(UTF_8))
        .contains("UNCHECKED", "Could not check")
        .doesNotContain("PASSED");
  }

  @Test
  void theOldSummaryIsGoneBeforeSamplingStarts() throws IOException {
    Run.Sampler sampler =
        (mode, checks) -> {
          assertThat(file).doesNotExist();
          return Forks.good(mode, checks);
        };
    assertThat(gate("short", ".*", 2, sampler)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"medium, .*", "short, ("})
  void badUsageLeavesNoSummary(String mode, String filter) throws IOException {
    assertThat(gate(mode, filter, 2, UNUSED)).isEqualTo(2);
    assertThat(file).doesNotExist();
  }
}
