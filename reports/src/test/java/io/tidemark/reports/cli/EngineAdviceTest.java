package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** advise with an engine and a window. */
class EngineAdviceTest {
  private static final long START = 1_773_489_600_000L;
  private static final String COLUMNS = "--time-column t --arrival-column at --partition-column p ";
  private static final String FLINK = COLUMNS + "--engine flink --window 10s";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--engine flink --window 10s --idle-timeout 5s --source-tasks 1 --allowed-lateness 300ms",
        "--engine spark --window 10s --slide 5s --order arrival --emit-interval 100ms",
        "--engine kafka-streams --session-gap 100ms --key-column p",
        "--window 10s --window-offset 3s"
      })
  void replayAgreesAtTheBoundAndLosesTooMuchJustBelowIt(String job) throws IOException {
    Path trace = trace(i -> i % 2);
    Path dropped = folder.resolve("dropped.csv");
    JsonNode advice =
        run("advise", trace, COLUMNS + job, "--max-late", "1%", "--dropped-out", dropped);
    long bound = advice.required("maxLatenessMillis").asLong();
    String replay = COLUMNS + job + " --min-advance 0 --max-lateness ";
    JsonNode at = run("replay", trace, replay + bound + "ms");
    JsonNode below = run("replay", trace, replay + (bound - 1) + "ms");

    assertThat(advice.required("engine")).isEqualTo(at.required("engine"));
    assertThat(advice.required("late")).isEqualTo(at.at("/strategies/0/late"));
    assertThat(advice.required("lost").asLong()).isEqualTo(lost(at)).isLessThanOrEqualTo(12);
    assertThat(lost(below)).isGreaterThan(12);
    assertThat(Files.readAllLines(dropped)).hasSize(1 + at.at("/engine/dropped").asInt());
    assertThat(advice.required("snippets").toString()).contains(Long.toString(bound));
    assertThat(advice.has("asGiven")).isFalse();
  }

  @Test
  void readsStandardInputOnce() throws IOException {
    Path trace = trace(i -> i % 2);
    CommandRun piped =
        CommandRun.piping(
            new ByteArrayInputStream(Files.readAllBytes(trace)),
            words("advise", "-", FLINK + " --max-late 1% --json"));
    assertThat(piped.out().strip())
        .isEqualTo(run("advise", trace, FLINK + " --max-late 1%").toString());
  }

  @Test
  void aJobThatWouldStallGetsAnIdleTimeout() throws IOException {
    Path trace = trace(i -> i < 200 ? i % 2 : 0);
    JsonNode advice = run("advise", trace, FLINK + " --max-late 1%");
    long timeout = advice.at("/engine/settings/idleTimeoutMillis").asLong();
    long bound = advice.required("maxLatenessMillis").asLong();

    assertThat(advice.at("/asGiven/engine/windowsClosed").asLong()).isEqualTo(2);
    assertThat(advice.at("/engine/windowsClosed").asLong()).isEqualTo(12);
    assertThat(advice.required("engine"))
        .isEqualTo(
            run("advise", trace, FLINK + " --max-late 1% --idle-timeout " + timeout + "ms")
                .required("engine"));
    assertThat(advice.at("/snippets/flink-datastream").asText())
        .contains("withIdleness(Duration.ofMillis(" + timeout + "))", "ofMillis(" + bound + ")");
    assertThat(CommandRun.of(words("advise", trace, FLINK + " --max-late 1%")).out())
        .contains(", and the idle timeout to ", "fewer windows close")
        .doesNotContain("silent-partition");
  }

  @Test
  void aWrongClockGetsAGuardAndNotABoundOfYears() throws IOException {
    Path trace = trace(i -> 0);
    String job = FLINK + " --max-late 1%";
    long sound = run("advise", trace, job).required("maxLatenessMillis").asLong();
    Files.writeString(
        trace,
        Files.readString(trace)
            .replaceFirst("\n0,\\d+," + (START + 30_000), "\n0,2147483647000," + (START + 30_000)));
    Path dropped = folder.resolve("dropped.csv");
    JsonNode advice = run("advise", trace, job + " --dropped-out " + dropped);

    assertThat(advice.at("/asGiven/maxLatenessMillis").asLong()).isGreaterThan(300_000_000_000L);
    assertThat(advice.at("/maxLatenessMillis").asLong()).isBetween(sound, sound + 300);
    assertThat(advice.at("/setAside").asLong()).isEqualTo(1);
    assertThat(advice.at("/engine/dropped").asInt())
        .isNotEqualTo(advice.at("/asGiven/engine/dropped").asInt());
    assertThat(Files.readAllLines(dropped)).hasSize(1 + advice.at("/engine/dropped").asInt());
    assertThat(advice.at("/snippets/flink-datastream").asText())
        .contains("ofMillis(" + advice.get("maxLatenessMillis") + ")", "60000");
    String text = CommandRun.of(words("advise", trace, job)).out();
    assertThat(text)
        .startsWith("Set aside")
        .contains("1 record with a wrong clock, from line 302 on");
  }

  @ParameterizedTest
  @CsvSource({"flink, 50", "flink, 700", "spark, 50", "spark, 700"})
  void withoutArrivalTimesAWrongClockGetsAGuardToo(String engine, int row) throws IOException {
    Path trace = trace(i -> 0);
    String job = "--time-column t --window 10s --engine " + engine;
    List<String> rows = new ArrayList<>(Files.readAllLines(trace));
    rows.set(row, "0,," + START);
    long sound =
        run("advise", Files.write(trace, rows), job, "--max-late 1%")
            .required("maxLatenessMillis")
            .asLong();
    rows.set(row, "0," + (START + 172_800_000) + "," + START);
    Files.write(trace, rows);
    JsonNode advice = run("advise", trace, job, "--max-late 1%");

    // The record that is set aside takes the place of one that may be lost.
    assertThat(advice.at("/maxLatenessMillis").asLong(-1)).isBetween(sound, sound + 300);
    assertThat(advice.at("/setAside").asLong()).isEqualTo(1);
    assertThat(advice.required("findings").findValuesAsText("code")).containsExactly("wrong-clock");
    assertThat(advice.required("warnings")).isEmpty();
    assertThat(run("replay", trace, job).at("/engine/dropped").asInt()).isEqualTo(1200 - row);
  }

  @ParameterizedTest
  @ValueSource(strings = {"flink", "spark"})
  void aClockThatStandsDoesNotPassForAGoodStream(String engine) throws IOException {
    Path trace = trace(i -> 0);
    List<String> rows = new ArrayList<>(Files.readAllLines(trace));
    String[] cells = rows.get(700).split(",", -1);
    rows.set(700, "0," + (Long.parseLong(cells[1]) + 60_000) + "," + cells[2]);
    Files.write(trace, rows);
    String job = "--time-column t --window 10s --engine " + engine;
    long bound = run("advise", trace, job, "--max-late 1%").at("/maxLatenessMillis").asLong();

    String real = job + " --arrival-column at --max-lateness " + bound + "ms";
    assertThat(bound).isGreaterThan(30_000);
    assertThat(run("replay", trace, real).at("/engine/dropped").asLong(-1))
        .isBetween(0L, rows.size() / 100L);
  }

  @Test
  void aLeapOfTheClockIsNoSilence() throws IOException {
    Path trace = trace(i -> i % 3);
    List<String> rows = new ArrayList<>(Files.readAllLines(trace));
    rows.add(1, "0," + (START - 3_600_000) + "," + (START - 3_600_000));
    JsonNode advice = run("advise", Files.write(trace, rows), FLINK, "--max-late 1%");
    assertThat(advice.required("idleTimeouts")).isEmpty();
  }

  @Test
  void saysSoWhenNoSettingWillDo() throws IOException {
    Path trace = Files.writeString(folder.resolve("old.csv"), "t\n1969-01-01T00:00:00Z\n");
    String job = "--engine spark --window 1m --max-late 1%";
    JsonNode advice = run("advise", trace, job);
    assertThat(advice.required("maxLatenessMillis").isNull()).isTrue();
    assertThat(advice.required("obstacle").asText()).startsWith("always-dropped: ");
    assertThat(advice.required("snippets")).isEmpty();
    assertThat(CommandRun.of(words("advise", trace, job + " --out", folder.resolve("out"))).out())
        .contains("No bound is advised", "before 1970")
        .doesNotContain("Set ");
  }

  @Test
  void aSettingAtWhichNoWindowClosesDoesNotMeetTheTarget() throws IOException {
    String rows = "t\n%d\n%d\n%d\n".formatted(START + 600_000, START, START + 1);
    Path trace = Files.writeString(folder.resolve("in.csv"), rows);
    JsonNode advice = run("advise", trace, "--window 10s --max-late 1%");
    assertThat(advice.required("obstacle").asText()).startsWith("no-window-closes: ");
    assertThat(advice.required("targetMet").asBoolean()).isFalse();
  }

  @Test
  void givesTheRangeOverStretchesAndSaysWhenTheTraceIsTooShort() throws IOException {
    StringBuilder rows = new StringBuilder("t\n");
    for (int i = 0; i < 1000; i++) {
      rows.append(START + 1000L * i - (i % 50 == 49 ? (i < 100 ? 20_000 : 2_000) : 0)).append('\n');
    }
    Path trace = Files.writeString(folder.resolve("in.csv"), rows);
    JsonNode advice = run("advise", trace, "--max-late 1%");
    assertThat(advice.required("stretchBoundsMillis").toString())
        .isEqualTo("[19000" + ",1000".repeat(9) + "]");
    assertThat(advice.required("tooShort").asBoolean()).isFalse();
    assertThat(CommandRun.of("advise", trace, "--max-late", "1%", "--max-lateness", "19s").out())
        .contains("Today's 19 s makes 0 (0%) late");
    assertThat(CommandRun.of("advise", trace, "--max-late", "0.3%").out())
        .contains("too short for 0.3%", "at least 3,334");
    assertThat(CommandRun.of("advise", trace, "--max-late", "1%", "--window", "5m").out())
        .contains("too short for these windows: its watermark spans 3");
  }

  @Test
  void theAnswerFitsAScreenAndASnippetComesAlone() throws IOException {
    Path trace = trace(i -> i % 2);
    String job = FLINK + " --max-late 1% --idle-timeout 1s --catch-up-rate 100 --max-lateness 5s";
    CommandRun run = CommandRun.of(words("advise", trace, job));
    assertThat(run.out()).startsWith("In Flink SQL").contains("column 't'", "for 2.0");
    assertThat((run.err() + run.out()).lines().mapToInt(line -> line.length() / 80 + 1).sum())
        .isLessThanOrEqualTo(24);
    assertThat(CommandRun.of(words("advise", trace, job, "--snippet flink-sql")).out().strip())
        .isEqualTo(run("advise", trace, job).at("/snippets/flink-sql").asText());
    assertThat(
            CommandRun.of(
                    words(
                        "advise", trace, COLUMNS + "--window 1d --max-late 1% --snippet tidemark"))
                .exitCode())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"advise --max-late 5%", "replay"})
  void noControlCharacterOfTheDataReachesAnyOutput(String command) throws IOException {
    Path trace = trace(i -> i < 200 ? i % 2 : 0);
    Files.writeString(trace, Files.readString(trace).replace("\n1,", "\na\u001b[2J\u009b\u007fb,"));
    Path out = folder.resolve("out");
    CommandRun run = CommandRun.of(words(command, trace, COLUMNS + "--window 10s --out", out));
    StringBuilder all = new StringBuilder(run.out() + run.err());
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file :
          files
              .filter(path -> path.toString().matches(".*\\.(html|json|csv|md|tex|svg)"))
              .toList()) {
        all.append(Files.readString(file));
      }
    }
    assertThat(all).contains("[2J").doesNotContain("\u001b", "\u009b", "\u007f");
  }

  @Test
  void thePageHasTheChartAndTheSettings() throws IOException {
    Path out = folder.resolve("out");
    JsonNode advice = run("advise", trace(i -> i % 2), FLINK + " --max-late 1% --out", out);
    Document page = Jsoup.parse(out.resolve("index.html"));
    assertThat(page.select("figure img")).hasSize(1);
    assertThat(out.resolve("charts/loss-against-delay.svg")).isNotEmptyFile();
    assertThat(page.select("pre").get(1).wholeText())
        .isEqualTo(advice.at("/snippets/flink-sql").asText());
  }

  @ParameterizedTest
  @CsvSource({
    "--engine all --window 1m, one --engine",
    "--engine kafka-streams, not modelled",
    "--idle-timeout 5s, needs --window",
    "--engine spark --window 1m --source-tasks 2, spark has no --source-tasks",
    "--engine spark --window 1m --snippet flink-sql, spark-java or pyspark",
    "--dropped-out x.csv, needs --window",
    "--engine spark --window 1m --idle-timeout 5s, spark has no --idle-timeout",
    "--window 1m --order arrival, needs --arrival-column"
  })
  void refuses(String options, String cause) throws IOException {
    CommandRun.of(words("advise", trace(i -> 0), "--max-late 1% --time-column t " + options))
        .assertRefused(cause);
  }

  /** Two minutes of ten records a second, each up to 4 s old. */
  private Path trace(IntToLongFunction partition) throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("p,t,at\n");
    for (int i = 0; i < 1200; i++) {
      long at = START + 100L * i;
      rows.append(partition.applyAsLong(i) + "," + (at - random.nextInt(4000)) + "," + at + "\n");
    }
    return Files.writeString(folder.resolve("in.csv"), rows);
  }

  private static long lost(JsonNode replay) {
    return Stream.of("/engine", "/engine/catchUp")
        .map(replay::at)
        .mapToLong(run -> run.required("dropped").asLong() + run.required("partlyDropped").asLong())
        .max()
        .orElseThrow();
  }

  private static JsonNode run(Object... args) throws IOException {
    return json(words(args));
  }

  /** Splits the strings at their spaces, and leaves paths whole. */
  private static Object[] words(Object... args) {
    return Stream.of(args)
        .flatMap(
            arg -> arg instanceof String text ? Stream.of(text.split(" ", -1)) : Stream.of(arg))
        .toArray();
  }
}
