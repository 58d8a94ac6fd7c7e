package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a nightly check needs: a part of the trace, an exit code, and the records that were lost.
 */
class NightlyGateTest {
  private static final long T = Instant.parse("2026-06-01T10:00:00Z").toEpochMilli();
  private static final String JOB = "--engine flink --window 10s --time-column t ";

  @TempDir Path folder;

  /** A record a second, of which every hundredth is a minute late. */
  private Path dump() throws IOException {
    return file(
        "topic,partition,offset,t,user,op",
        i ->
            "orders,%d,%d,%d,%s,%s"
                .formatted(
                    i % 2,
                    500 + i / 2,
                    T + 1000L * i - (i % 100 == 99 ? 60_000 : 0),
                    i == 999 ? "\"=a,b\"" : "u" + i % 2,
                    i % 4 == 3 ? "u" : "c"));
  }

  @ParameterizedTest
  @CsvSource({
    "1%, 0, 0, Passed",
    "0.99%, 0, 1, Failed",
    "0%, 1m, 0, Passed",
    "100%, 1h, 1, cannot show"
  })
  void theShareDecidesTheExitCode(String share, String bound, int exitCode, String verdict)
      throws IOException {
    CommandRun run = replay(dump(), JOB + "--max-late " + share + " --max-lateness " + bound);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.out()).contains(verdict);
  }

  @Test
  void withoutAnEngineLateRecordsCountAndASortedExportNeverPasses() throws IOException {
    assertThat(replay(dump(), "--time-column t --max-lateness 1s --max-late 0.5%").exitCode())
        .isEqualTo(1);
    assertThat(replay(dump(), "--time-column t --max-lateness 1s --max-late 1%").exitCode())
        .isZero();
    Path sorted = file("t,got", i -> (T + 1000L * i) + "," + (T + 1000L * i + i % 7 * 2000L));
    CommandRun run = replay(sorted, JOB + "--max-late 1% --json");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(new ObjectMapper().readTree(run.out()).path("obstacle").asText())
        .startsWith("not-in-arrival-order");
  }

  @ParameterizedTest
  @CsvSource({
    "--where op=c, 750",
    "--where op!=c, 250",
    "--where op=c --where op=u --where user=u0, 500",
    "--since 2026-06-01T10:01:00Z --until 2026-06-01T10:02:00Z, 60",
    "--since 2026-06-01T12:10 --zone Europe/Berlin, 400",
    "--since 2026-06-01 --until 1d, 1000"
  })
  void aPartIsChosenWithItsLateRecords(String part, int records) throws IOException {
    CommandRun run = replay(dump(), JOB + "--json " + part);
    JsonNode json = new ObjectMapper().readTree(run.out());
    assertThat(json.path("records").asInt()).as(run.err()).isEqualTo(records);
  }

  @Test
  void aWrongClockNeitherEndsThePeriodNorIsCutOut() throws IOException {
    Path file = file("t", i -> "" + (i == 5 ? 2 * T : T + 1000L * i));
    replay(file, "--until 2026-06-02").assertRefused("line 7 is far ahead", "--arrival-column");
    assertThat(replay(file, JOB + "--since 2026-06-01 --max-late 1%").exitCode()).isEqualTo(1);
  }

  @Test
  void aJobThatStallsOrLacksItsTimesDoesNotPass() throws IOException {
    Path retired = file("t,host", i -> (T + 1000L * i) + "," + (i < 100 ? i % 2 : 1));
    String join = "--engine flink --max-lateness 0 --time-column t --max-late 1%";
    assertThat(replay(retired, join + " --partition-column host").out()).contains("still wait");
    assertThat(
            replay(retired, join + " --partition-column host --since 2026-06-01T10:05Z").exitCode())
        .isZero();
    assertThat(replay(file("t,v", i -> (i % 5 == 0 ? T + 1000L * i : "") + ",1"), join).out())
        .contains("Failed", "no event time");
  }

  @Test
  void inputsThatFollowOneAnotherAreJudgedAtTheirWorst() throws IOException {
    Path blocks =
        file("t,side", i -> (T + 1000L * (i % 500) - (i % 50 == 20 ? 9000 : 0)) + "," + i / 500);
    String join = "--engine flink --max-lateness 0 --time-column t --input-column side";
    CommandRun run = replay(blocks, join + " --max-late 1.5%");
    assertThat(run.out()).contains("Failed: 20 ");
    assertThat(run.err()).contains("one after another");
    replay(blocks, join + " --source-tasks 2").assertRefused("an input has 1 partition");
  }

  @Test
  void aChangeStreamIsNotBlamedForAWrongClock() throws IOException {
    Path file =
        file("t,op", i -> (i == 5 ? 2 * T : T + 1000L * i) + "," + (i % 300 == 7 ? "c" : "u"));
    assertThat(replay(file, JOB).out()).startsWith("wrong-clock").doesNotContain("change-events");
  }

  @ParameterizedTest
  @CsvSource({
    "--where op=x, 'leaves out all 1,000 rows'",
    "--where op, COLUMN=VALUE",
    "--where nope=1, matches no column",
    "--since yesterday, no duration or moment",
    "--since 1h --until 2h, is not before",
    "--window 1h, chained windows",
    "--scheduled, has no --scheduled"
  })
  void isRefused(String options, String cause) throws IOException {
    replay(dump(), JOB + options).assertRefused(cause);
  }

  @Test
  void aDroppedRecordCanBeFoundAgain() throws IOException {
    Path list = folder.resolve("dropped.csv");
    String options =
        JOB
            + "--max-lateness 0 --key-column user --dropped-out "
            + list
            + " --out "
            + folder.resolve("page");
    for (int run = 0; run < 2; run++) {
      assertThat(replay(dump(), options).exitCode()).isZero();
    }
    assertThat(Files.readAllLines(list))
        .hasSize(11)
        .startsWith(
            "line,time,lateMillis,topic,partition,offset,key",
            "101," + (T + 39_000) + ",57000,orders,1,549,u1")
        .endsWith("1001," + (T + 939_000) + ",57000,orders,1,999,\"'=a,b\"");
    Document page = Jsoup.parse(folder.resolve("page/index.html"));
    assertThat(page.text())
        .contains("1 500 10 2%", "u1 9 90%", "=a,b 1 10%", "2026-06-01T10:01:00Z 60 1 1.67%");
  }

  @Test
  void eachFileCanBeAnInput() throws IOException {
    Path files = Path.of("src/test/resources/jobs/temporal-join");
    assertThat(replay(files, "--engine flink --max-lateness 0").out())
        .contains("--input-column _file", "drops 4 ");
    assertThat(replay(files, "--engine flink --max-lateness 0 --input-column _file").out())
        .contains("drops 0 ");
    replay(files, "--engine kafka-streams --window 1m --input-column _file")
        .assertRefused("join in Kafka Streams", "nearest");
  }

  private Path file(String header, IntFunction<String> row) throws IOException {
    return Files.write(
        folder.resolve("in.csv"),
        Stream.concat(Stream.of(header), IntStream.range(0, 1000).mapToObj(row)).toList());
  }

  private static CommandRun replay(Path file, String options) {
    List<Object> words = new ArrayList<>(List.of("replay", file));
    words.addAll(List.of(options.strip().split(" ", -1)));
    return CommandRun.of(words.toArray());
  }
}
