package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.INPUTS;
import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.core.text.Durations;
import io.tidemark.traces.FileSource;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  private static final Path CLEAN = INPUTS.resolve("same/clean.csv");

  @TempDir Path folder;

  @Test
  void writesLateRecordsAndCountsWindowDrops() throws IOException {
    Path late = folder.resolve("late.csv");
    JsonNode found =
        json(
            "replay",
            CLEAN,
            "--max-lateness",
            "1s",
            "--min-advance",
            "0",
            "--window",
            "2s",
            "--late-out",
            late);
    assertThat(late).hasContent("line,time\n6,1773532797999\n9,1773532801100\n13,1773532806000");
    assertThat(found.requiredAt("/engine/dropped").asLong()).isEqualTo(2);
  }

  @Test
  void lateOutNeverReplacesTheInputUnderAnyName() throws IOException {
    Path input = Files.copy(CLEAN, folder.resolve("in.csv"));
    Path[] names = {
      folder.resolve("./in.csv"),
      Files.createSymbolicLink(folder.resolve("soft"), input),
      Files.createLink(folder.resolve("hard"), input)
    };
    for (Path name : names) {
      CommandRun.of("replay", input, "--late-out", name).assertRefused("is the input");
    }
    assertThat(input).hasSameBinaryContentAs(CLEAN);
  }

  @Test
  void aFailedRunLeavesEarlierFilesAndNothingElse() throws IOException {
    Path late = Files.writeString(folder.resolve("late.csv"), "line,time\n1,2");
    CommandRun.of(
            "replay",
            INPUTS.resolve("refused/bad-cell.csv"),
            "--late-out",
            late,
            "--out",
            folder.resolve("page"))
        .assertRefused("line 5");
    assertThat(late).hasContent("line,time\n1,2");
    assertThat(folder.toFile().list()).containsExactly("late.csv");
  }

  @Test
  void saysWhatItAssumedAndSkipped() {
    CommandRun run =
        CommandRun.of(
            "replay", INPUTS.resolve("refused/bad-cell.csv"), "--skip-bad-rows", "--json");
    assertThat(run.err()).contains("'event_time': epoch milliseconds", "skipped: 1", "line 5");
    assertThat(run.out()).contains("\"records\":11", "\"skippedRows\":1");
  }

  @Test
  void readsStandardInput() throws IOException {
    InputStream piped =
        new ByteArrayInputStream(Files.readAllBytes(INPUTS.resolve("same/clean.csv.gz")));
    assertThat(CommandRun.piping(piped, "replay", "-", "--json").out())
        .contains("\"outOfOrder\":6,");
  }

  @Test
  void thePageShowsPartitionsAndKeepsTheirNamesText() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"),
            """
            p,at,got
            <b>slow</b>,1773532795000,1773532795000
            fast,1773532799000,1773532799000
            fast,4102444800000,1773532800000
            fast,1773532700000,1773532805000
            """);
    Path out = folder.resolve("out");
    JsonNode found =
        json(
            "replay",
            input,
            "--partition-column",
            "p",
            "--arrival-column",
            "got",
            "--max-future-skew",
            "1m",
            "--out",
            out);
    assertThat(found.required("future").asLong()).isEqualTo(1);

    Document page = Jsoup.parse(out.resolve("index.html"));
    assertThat(page.select("b")).isEmpty();
    assertThat(page.select("figure img")).hasSize(2);
    assertThat(page.select("#table-fidelity tbody tr"))
        .hasSize(found.required("strategies").size());
    assertThat(page.select("#table-partitions tbody tr").eachText())
        .containsExactly("<b>slow</b> 1 0 0 0 6 s 2", "fast 3 1 99,000 1 4 s 2");
  }

  @Test
  void aPartitionThatLooksLikeANumberKeepsItsNameInTheCsv() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"),
            "p;t\n" + "1,234;1773532795000\n".repeat(1000) + "-1;1773532795000");
    json("replay", input, "--partition-column", "p", "--out", folder.resolve("out"));
    assertThat(folder.resolve("out/tables/partitions.csv"))
        .content()
        .contains("\n\"1,234\",1000,", "\n-1,1,");
  }

  @ParameterizedTest
  @CsvSource({"1773532795000, 2", "NA, 0"})
  void drawsAPageOfOneRecord(String time, int charts) throws IOException {
    Path input = Files.writeString(folder.resolve("in.csv"), "id,t\n1," + time);
    json("replay", input, "--time-column", "t", "--out", folder.resolve("out"));
    assertThat(Jsoup.parse(folder.resolve("out/index.html")).select("figure")).hasSize(charts);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "250ms, 250", "1.5s, 1500", "2m, 120000", "1h, 3600000", "7d, 604800000"})
  void readsDurations(String text, long millis) {
    assertThat(Durations.parse(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @CsvSource({
    "--max-lateness, 5, 250ms",
    "--max-lateness, -5s, no duration",
    "--min-advance, 0.5ms, whole number",
    "--max-lateness, 999999999999999d, too long",
    "--batch-size, 0, at least 1",
    "--window, 0, at least 1ms",
    "--max-future-skew, 1m, --arrival-column",
    "--zone, Mars/Base, no zone",
    "--encoding, no such, no encoding",
    "--encoding, _utf8, no encoding",
    "--time-unit, weeks, no time unit",
    "--time-format, {, no pattern",
    "--partition-column, shard, matches no column",
    "--late-out, no/such/late.csv, folder"
  })
  void refusesABadOption(String option, String value, String cause) {
    CommandRun.of("replay", CLEAN, option + "=" + value).assertRefused(option, cause);
  }

  @Test
  void showsProgressOnlyWhenReadingTakesLong() throws IOException {
    Path file = Files.writeString(folder.resolve("long.csv"), "1773532795000\n".repeat(5000));
    List<FileSource> sources = FileSource.list(List.of(file));
    StringWriter err = new StringWriter();
    TraceOptions options = new TraceOptions();
    options.progressInterval = Duration.ofDays(1);
    options.read(sources, ReadOptions.defaults(), records -> {}, new PrintWriter(err)).close();
    assertThat(err.toString()).isEmpty();
    options.progressInterval = Duration.ZERO;
    try (Trace trace =
        options.read(sources, ReadOptions.defaults(), records -> {}, new PrintWriter(err))) {
      trace.forEach(block -> {});
    }
    assertThat(err.toString())
        .contains(
            "epoch milliseconds",
            "reading: 4,096 records, ",
            " a second; 100% done, about 0 s left",
            "pass 1 over the trace: 4,096 records");
  }
}
