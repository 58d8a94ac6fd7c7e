package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.INPUTS;
import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviseCommandTest {
  /** Its twelve records have the disorders 550, 1000, 1000, 1001, 1001 and 3400 ms. */
  private static final Path CLEAN = INPUTS.resolve("same/clean.csv");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0%, 3400, 0",
    "0, 3400, 0",
    "10%, 1001, 1",
    "24.9%, 1001, 1",
    "0.25, 1000, 3",
    "100%, 0, 6"
  })
  void givesTheLeastBound(String share, long bound, long late) throws IOException {
    JsonNode advice = json("advise", CLEAN, "--max-late", share);
    assertThat(advice.required("formatVersion").asInt()).isEqualTo(2);
    assertThat(advice.required("maxLatenessMillis").asLong()).isEqualTo(bound);
    assertThat(advice.required("late").asLong()).isEqualTo(late);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "5", "101%", "-1%", "some"})
  void refusesAnUnclearShare(String share) {
    CommandRun.of("advise", CLEAN, "--max-late=" + share).assertRefused("--max-late", "no share");
  }

  @Test
  void pointsOutAFarFutureTimeEverywhere() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"),
            Files.readString(CLEAN).replace("1773532799000", "4102444800000"));
    CommandRun run =
        CommandRun.of("advise", input, "--max-late", "10%", "--out", folder.resolve("out"));
    assertThat(run.out()).containsSubsequence("Set aside", "3,400 ms", "line 5");
    assertThat(run.err()).doesNotContain("line 5");
    assertThat(folder.resolve("out/advice.json"))
        .content()
        .containsSubsequence(
            "\"maxLatenessMillis\":3400,",
            "\"asGiven\":{\"maxLatenessMillis\":23289120",
            "\"line\":5");
    Document page = Jsoup.parse(folder.resolve("out/index.html"));
    assertThat(page.text()).containsSubsequence("Set aside", "line 5");
    assertThat(page.select("figure img")).hasSize(1);
  }

  @Test
  void anOrderedTraceNeedsNoBoundAndAnUntimedOneGetsNone() throws IOException {
    Path input = Files.writeString(folder.resolve("in.csv"), "t,none\n1773532795000,\n");
    json("advise", input, "--max-late", "1%", "--out", folder.resolve("out"));
    assertThat(folder.resolve("out/index.html")).content().contains("Set maxLateness to 0 ms.");
    CommandRun.of("advise", input, "--max-late", "1%", "--time-column", "none")
        .assertRefused("no record has an event time");
  }

  @ParameterizedTest
  @CsvSource({"1773532796000, 0", "1773532794000, 1"})
  void aBoundOfZeroHasAChartOnlyIfThereAreOthersToWeigh(long last, int charts) throws IOException {
    Path input = Files.writeString(folder.resolve("in.csv"), "t\n1773532795000\n" + last + "\n");
    json("advise", input, "--max-late", "50%", "--out", folder.resolve("out"));
    Document page = Jsoup.parse(folder.resolve("out/index.html"));
    assertThat(page.text()).contains("Set maxLateness to 0 ms.");
    assertThat(page.select("figure img")).hasSize(charts);
  }

  @Test
  void printsWhatTheReadmeShows() throws IOException {
    List<String> readme = Files.readAllLines(Path.of("../README.md"));
    String command =
        readme.stream().filter(line -> line.contains(".jar advise ")).findFirst().orElseThrow();
    String[] shown =
        readme.stream()
            .filter(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .toArray(String[]::new);
    Object[] words =
        command.replaceFirst(".*\\.jar ", "").replace("samples/", "../samples/").split(" ", -1);
    assertThat(shown).isNotEmpty();
    assertThat(CommandRun.of(words).out().lines()).startsWith(shown);
  }
}
