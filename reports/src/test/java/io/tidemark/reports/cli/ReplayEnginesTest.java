package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options of {@code replay} that describe a job, and what it then says. */
class ReplayEnginesTest {
  private static final Path TRACES = Path.of("src/test/resources/causes");
  private static final Path IDLE = TRACES.resolve("idle-then-back.csv");
  private static final String IDLE_JOB =
      "--time-column event_time --arrival-column received --partition-column partition"
          + " --window 1m --max-lateness 5s --idle-timeout 30s";

  @TempDir Path folder;

  private static Object[] replay(Object file, String options, Object... more) {
    return Stream.of(Stream.of("replay", file), Stream.of(options.split(" ")), Stream.of(more))
        .flatMap(words -> words)
        .toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "hopping, --engine kafka-streams --window 10s --slide 5s --max-lateness 0, dropped, 1",
    "hopping, --engine kafka-streams --window 10s --slide 5s --max-lateness 0, partlyDropped, 1",
    "local-days, --engine flink --emit-interval 0 --zone Asia/Shanghai --window 1d --window-offset 16h --max-lateness 0, dropped, 1",
    "local-days, --engine flink --emit-interval 0 --zone Asia/Shanghai --window 1d --window-offset -8h --max-lateness 0, dropped, 1",
    "local-days, --engine flink --emit-interval 0 --zone Asia/Shanghai --window 1d --max-lateness 0, dropped, 2",
    "local-days, --engine flink --emit-interval 0 --zone Asia/Shanghai --window 1d --max-lateness 0 --allowed-lateness 6m, dropped, 0",
    "window-never-closes, --engine flink --window 20m --max-lateness 5s, windowsClosed, 0",
    "window-never-closes, --engine flink --window 20m --max-lateness 5s, recordsWaiting, 6",
    "fast-device, --time-column event_time --session-gap 10s --key-column none, windowsClosed, 1",
    "fast-device, --time-column event_time --session-gap 10s --key-column device --max-lateness 1h, windowsOpen, 3"
  })
  void predicts(String file, String options, String figure, long expected) throws IOException {
    JsonNode found = json(replay(TRACES.resolve(file + ".csv"), options));
    assertThat(found.required("engine").required(figure).asLong()).isEqualTo(expected);
  }

  @Test
  void listsTheDroppedRecordsOfAPipeBesideTheLateOnes() throws IOException {
    Path dropped = folder.resolve("dropped.csv");
    Path late = folder.resolve("late.csv");
    CommandRun run =
        CommandRun.piping(
            new ByteArrayInputStream(Files.readAllBytes(IDLE)),
            replay(
                "-", IDLE_JOB, "--engine", "flink", "--dropped-out", dropped, "--late-out", late));
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(Files.readAllLines(dropped))
        .hasSize(9)
        .startsWith("line,time,lateMillis,partition", "14,1773489660000,535000,1")
        .endsWith("21,1773490080000,115000,1");
    assertThat(late).hasContent("line,time");
  }

  @Test
  void aDumpInFileOrderIsWarnedOf() throws IOException {
    StringBuilder rows = new StringBuilder("p,t,a\n");
    for (int row = 0; row < 60; row++) {
      long time = 1_773_489_600_000L + 1000L * (row % 30);
      rows.append(row / 30).append(',').append(time).append(',').append(time).append('\n');
    }
    Path dump = Files.writeString(folder.resolve("dump.csv"), rows);
    String job =
        "--time-column t --arrival-column a --partition-column p --engine flink --window 10s"
            + " --max-lateness 0";
    assertThat(json(replay(dump, job, "--order", "file")).required("findings").toString())
        .contains("runs backward on line 32", "leave out --order file");
    JsonNode merged = json(replay(dump, job));
    assertThat(merged.required("findings")).isEmpty();
    assertThat(merged.required("engine").required("windowsClosed").asInt()).isEqualTo(2);
  }

  @Test
  void theTextLeadsWithLossDelayAndWhatIsOpen() {
    String text = CommandRun.of(replay(IDLE, IDLE_JOB, "--engine", "flink")).out();
    assertThat(text).startsWith("wrong-clock: ");
    List<String> lines = text.lines().skip(2).toList();
    assertThat(lines.get(0)).contains("tumbling windows of 1 min", "200 ms", "idle after 30 s");
    assertThat(lines.get(1))
        .startsWith("Of 22 timed records, Flink drops 8 (36.4%) live, and none");
    assertThat(text).doesNotContain("batch-max");
    assertThat(lines.get(2)).startsWith("Results wait").contains("9 windows closed");
    assertThat(lines.get(3))
        .contains(
            "2 windows with 4 records", "12:10:00Z and waits for", "to reach 2026-03-14T12:10:05Z");
  }

  @Test
  void allPutsTheFourSideBySideAndGivesEachTheOptionsThatItHas() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"), Files.readString(IDLE).replace("\n1,", "\n<b>1</b>,"));
    Path out = folder.resolve("out");
    JsonNode all = json(replay(input, IDLE_JOB, "--engine", "all", "--out", out));
    assertThat(all.required("engines").findValuesAsText("name"))
        .containsExactly("tidemark", "flink", "spark", "kafka-streams");
    for (JsonNode engine : all.required("engines")) {
      String name = engine.required("name").asText();
      boolean idles = name.equals("tidemark") || name.equals("flink");
      String job = idles ? IDLE_JOB : IDLE_JOB.replace(" --idle-timeout 30s", "");
      assertThat(engine).isEqualTo(json(replay(input, job, "--engine", name)).required("engine"));
    }

    Document page = Jsoup.parse(out.resolve("index.html"));
    assertThat(page.select(".answer p").get(0).text()).contains("Flink 8 ", "Kafka Streams 0 ");
    assertThat(page.select("#table-engines tbody tr")).hasSize(4);
    assertThat(page.select("#table-open-kafka-streams").text()).contains("partition '<b>1</b>'");
    assertThat(page.select("b")).isEmpty();
    assertThat(out.resolve("charts").toFile().list())
        .contains("lag-flink.png", "lag-kafka-streams.png", "delay.png");
  }

  @Test
  void aDeviceThatIsAheadIsNotBlamed() {
    String options = "--time-column event_time --partition-column device";
    assertThat(CommandRun.of(replay(TRACES.resolve("fast-device.csv"), options)).out())
        .containsPattern("Partition 'd[12]' held it back longest");
  }

  @Test
  void mergesADumpByArrival() throws IOException {
    List<String> rows = Files.readAllLines(IDLE);
    Path dump =
        Files.write(
            folder.resolve("dump.csv"),
            Stream.concat(rows.stream().limit(1), rows.stream().skip(1).sorted()).toList());
    assertThat(json(replay(dump, IDLE_JOB)).required("engine"))
        .isEqualTo(json(replay(IDLE, IDLE_JOB)).required("engine"))
        .isNotEqualTo(json(replay(dump, IDLE_JOB, "--order", "file")).required("engine"));
    assertThat(CommandRun.of(replay(dump, "--arrival-column received --order arrival")).err())
        .contains("changed nothing", "--partition-column");
  }

  @Test
  void theDropsAreCountedHoweverManyWindowsAreOpen() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"),
            LongStream.rangeClosed(0, 250_001)
                .mapToObj(i -> (i <= 250_000 ? 1773489600000L + i : 1673489600000L) + "\n")
                .collect(Collectors.joining()));
    JsonNode found = json(replay(input, "--window 1ms --max-lateness 1h --engine all"));
    assertThat(found.requiredAt("/engines/0/dropped").asLong()).isEqualTo(1);
    assertThat(found.requiredAt("/engines/0/windowsOpen").isNull()).isTrue();
    assertThat(found.required("warnings").toString()).contains("only the drops");
  }

  @ParameterizedTest
  @CsvSource({
    "--engine storm --window 1m, --engine 'storm', kafka-streams or all",
    "--engine kafka-streams, not modelled, --window",
    "--engine spark --window 1m --idle-timeout 1s, spark, --idle-timeout",
    "--engine spark --window 1m --allowed-lateness 0, spark, --allowed-lateness",
    "--engine kafka-streams --window 1m --emit-interval 1s, kafka-streams, --emit-interval",
    "--engine flink --window 1m --max-future-skew 1s, flink, --max-future-skew",
    "--window 1m --emit-interval 1s, tidemark, --emit-interval",
    "--idle-timeout 0, --idle-timeout, at least 1ms",
    "--window 1m --session-gap 1m, --window, --session-gap",
    "--slide 1m, --slide, needs --window",
    "--session-gap 1m --window-offset 1s, --window-offset, needs --window",
    "--session-gap 0, --session-gap, at least 1ms",
    "--window 1m --slide 0, --slide, at least 1ms",
    "--window 1m --slide 2m, --slide, longer than the window",
    "--window 1d --slide 1s, --slide, limit of 10000",
    "--key-column event_time, --key-column, needs --window",
    "--window 1m --key-column user, --key-column, matches no column",
    "--order arrival, --order arrival, needs --arrival-column",
    "--order time, --order, file or arrival",
    "--dropped-out d.csv, --dropped-out, needs --window",
    "--window 1m --engine all --dropped-out d.csv, --dropped-out, one engine"
  })
  void refuses(String options, String names, String cause) {
    CommandRun.of(replay(TRACES.resolve("hopping.csv"), options)).assertRefused(names, cause);
  }

  @Test
  void theListOfDropsTakesNoOtherFilesPlace() throws IOException {
    Path input = Files.copy(IDLE, folder.resolve("in.csv"));
    Path list = folder.resolve("list.csv");
    CommandRun.of(replay(input, IDLE_JOB, "--dropped-out", input)).assertRefused("is the input");
    CommandRun.of(replay(input, IDLE_JOB, "--dropped-out", list, "--late-out", list))
        .assertRefused("--dropped-out", "two outputs");
    assertThat(folder.toFile().list()).containsExactly("in.csv");
    assertThat(input).hasSameBinaryContentAs(IDLE);
  }
}
