package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs whose figures would mislead if nothing were said. */
class DoubtfulInputTest {
  private static final long T = 1773489600000L;

  @TempDir Path folder;

  @Test
  void warnsOfMoreThanOnePercentUntimed() throws IOException {
    assertThat(doubts(json("replay", renamedAt(198)))).isEmpty();
    Path file = renamedAt(197);
    assertWarned(file, "3 (1.5%) of 200 records have no event time", "line 198");
    CommandRun run =
        CommandRun.of("advise", file, "--max-late", "1%", "--out", folder.resolve("o"));
    assertThat(run.out()).contains("of 197 timed records");
    assertThat(run.err()).contains("warning: 3 (1.5%)");
    assertThat(Jsoup.parse(folder.resolve("o/index.html")).select(".warning").text())
        .contains("line 198");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"topic\":\"o\",\"offset\":1,\"ts\":%s,\"partition\":%s}",
        "CreateTime:%s\tPartition:%s\tx"
      })
  void aDumpGetsItsPartitionsAlsoPastTheSample(String row) throws IOException {
    Path file = rows(1200, i -> row.formatted(T + i, i / 1100));
    assertThat(json("replay", file).required("partitions")).hasSize(2);
    assertThat(doubts(json("replay", file, "--partition-column", "none")))
        .singleElement()
        .asString()
        .contains("several partitions", "line 1101");
  }

  @Test
  void warnsOfNewestFirstAndOfTheFarFuture() throws IOException {
    assertWarned(rows(100, i -> String.valueOf(T - i)), "99% of the timed", "newest first");
    assertWarned(rows(100, i -> String.valueOf(i == 50 ? 2 * T : T + i)), "line 51", "future");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date,hour|2026-03-14,11|dates alone",
        "time,x|2026-03-14 12:00:00,+01:00|names no zone",
        "time,x|2026-03-14 12:00:00,Europe/Berlin|names no zone",
        "sec,usec|1773489600,5|whole seconds beside 'usec'"
      })
  void warnsOfATimeThatIsReadInPart(String header, String row, String warning) throws IOException {
    assertWarned(rows(5, i -> i == 0 ? header : row), warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "phone,time;2025557438,14 mars 12h00|column 'phone'|--time-column",
        "t;2026-03-14T12:00:00Z;2026-03-14T12:00:01Z;2026-03-14|line 4|no time of day",
        "{\"a\":{\"b\":[{\"t\":1773489600},{\"t\":1773489601}]}}|arrays|'a.b.*.t'",
        "{\"time\":{\"0\":1773489600,\"1\":1773489601}}|arrays|'time.*'"
      })
  void refusesWithCauseAndRemedy(String text, String cause, String remedy) throws IOException {
    CommandRun.of("replay", rows(1, i -> text.replace(';', '\n'))).assertRefused(cause, remedy);
  }

  @Test
  void theFirstTimeExposesAWrongUnit() throws IOException {
    assertThat(CommandRun.of("replay", rows(3, i -> "1773489600"), "--time-unit", "ms").err())
        .contains("the first is 1970-01-21T12:38:09.600Z");
  }

  @Test
  void lateOutReplacesOnlyItsOwnKind() throws IOException {
    Path file = renamedAt(200);
    Path late = Files.writeString(folder.resolve("late"), "line,timely notes");
    CommandRun.of("replay", file, "--late-out", late).assertRefused("no list of late records");
    assertThat(late).hasContent("line,timely notes");
    for (String earlier : new String[] {"", "line,time\n1,2\n"}) {
      json("replay", file, "--late-out", Files.writeString(late, earlier));
      assertThat(late).hasContent("line,time\n");
    }
  }

  private void assertWarned(Path file, String... parts) throws IOException {
    List<String> said = doubts(json("replay", file));
    assertThat(said).singleElement().asString().contains(parts);
    assertThat(doubts(json("advise", file, "--max-late", "1%"))).isEqualTo(said);
  }

  private static List<String> doubts(JsonNode output) {
    return Stream.concat(
            output.findValues("message").stream(), output.required("warnings").valueStream())
        .map(JsonNode::asText)
        .toList();
  }

  private Path renamedAt(int index) throws IOException {
    return rows(
        200, i -> "{\"" + (i < index ? "ts" : "other") + "\":" + (i < index ? T + i : 0) + "}");
  }

  private Path rows(int count, IntFunction<String> row) throws IOException {
    return Files.writeString(
        folder.resolve("in"),
        IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n")));
  }
}
