package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayAdaptiveTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void writeTrace() throws IOException {
    EventStream stream = DriftingWorkload.CONSTANT_DELAY.generate(2000, 1);
    StringBuilder csv = new StringBuilder("time,arrival\n");
    for (int i = 0; i < stream.size(); i++) {
      long ahead = i == 1000 ? 86_400_000 : 0;
      csv.append(stream.times()[i] + ahead).append(',').append(stream.arrivals()[i]).append('\n');
    }
    trace = Files.writeString(folder.resolve("trace.csv"), csv);
  }

  private CommandRun replay(String options, Object... more) {
    String columns =
        "--time-column time --arrival-column arrival --max-future-skew 1m --min-advance 0 ";
    return CommandRun.of(
        Stream.of(
                Stream.of("replay", trace),
                Stream.of((columns + options).split(" ")),
                Stream.of(more))
            .flatMap(words -> words)
            .toArray());
  }

  private static JsonNode json(CommandRun run) throws IOException {
    assertThat(run.exitCode()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  @Test
  void theFiguresLeaveOutFutureRecordsAndDoNotDependOnTheBatchSize() throws IOException {
    JsonNode found = json(replay("--adaptive 5% --json"));
    assertThat(found.at("/lateAgainstLag/timedRecords").asLong()).isEqualTo(1999);
    assertThat(found.at("/adaptive/late").asLong()).isBetween(50L, 99L);
    assertThat(found.at("/adaptive/meanLagMillis").asDouble()).isBetween(400.0, 700.0);
    assertThat(found.at("/lateAgainstLag/points").findValuesAsText("name"))
        .containsExactly("adaptive", "k-slack", "sliding-quantile");
    assertThat(json(replay("--adaptive 0.05 --json --batch-size 7")).get("adaptive"))
        .isEqualTo(found.get("adaptive"));
    assertThat(json(replay("--json")).has("adaptive")).isFalse();
  }

  @Test
  void saysWhetherTheTargetWasKeptAndTheCapWasBinding() {
    assertThat(replay("--adaptive 5%").out())
        .contains("within the target of 5%", "was not binding");
    assertThat(replay("--adaptive 5% --max-lateness 100ms").out())
        .contains("above the target of 5%", "maxLateness 100 ms, was binding");
  }

  @Test
  void refusesNoneAndAll() {
    replay("--adaptive 0").assertRefused("--adaptive", "above 0%");
    replay("--adaptive 100%").assertRefused("--adaptive", "below 100%");
  }

  @Tag("slow")
  @Test
  void thePageHasTheChartAndItsTable() {
    Path out = folder.resolve("out");
    assertThat(replay("--adaptive 5% --out", out).exitCode()).isZero();
    assertThat(out.resolve("index.html")).content().contains("chart-late-against-lag", "lag score");
    assertThat(out.resolve("charts/late-against-lag.png")).isNotEmptyFile();
  }

  @EnabledIfSystemProperty(named = "tidemark.traces", matches = ".+")
  @ParameterizedTest
  @CsvSource({"umts-d1.csv, 96, 219", "umts-d2.csv, 108, 204"})
  void keepsToTheShareOnThePhoneRecordings(String file, long allowed, long best)
      throws IOException {
    Path recording = Path.of(System.getProperty("tidemark.traces"), file);
    JsonNode found =
        json(
            CommandRun.of(
                "replay",
                recording,
                "--time-column",
                "S.Client.Detection.Time",
                "--min-advance=0",
                "--adaptive=1%",
                "--json"));
    assertThat(found.at("/lateAgainstLag/bestFixed/maxLatenessMillis").asLong()).isEqualTo(best);
    assertThat(found.at("/adaptive/late").asLong()).isLessThanOrEqualTo(allowed);
    assertThat(found.at("/adaptive/meanLagMillis").asDouble()).isLessThan(1.5 * (double) best);
  }
}
