package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples pass, and a copy with one fault fails under the right rule, with a least case. */
@Tag("slow")
class PlantedFaultsTest {
  private static final Path ADAPTER = Path.of("../examples/adapter/adapter.py");
  private static final Path PLUGIN = Path.of("../examples/plugin/src/main");
  private static final String BOTH_PARTS = "[\"manager\", \"merger\"]";

  @TempDir Path folder;

  @Test
  void theAdapterPasses() {
    CommandRun run = CommandRun.of("check", "--cases", 100, "--", python(), ADAPTER);
    assertThat(run.out()).contains("manager: passed 257 cases", "merger: passed 142 cases");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void anAdapterMayHaveOnePartAndAnswerInNumbers() throws IOException {
    Path copy = adapter("merger", "else str(time)", "else time");
    CommandRun run = CommandRun.of("check", "--cases", 0, "--", python(), copy);
    assertThat(run.out()).contains("manager: not supported", "merger: passed 42 cases");
    assertThat(run.exitCode()).isZero();
  }

  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tie-is-on-time | manager | time < self.watermark | time <= self.watermark | maxLateness 0; [0]
          no-sentinel | manager | self.watermark is None or | self.watermark in (None, -1) or | maxLateness 0; [-1]; [0]
          no-sentinel | manager | write_time(self.watermark) | write_time(-1 if self.watermark is None else self.watermark) | []
          never-falls | manager | candidate > self.watermark + min_advance | abs(candidate - self.watermark) > min_advance | minAdvance 0; [1]; [0]
          no-wrap | manager | max(time - self.max_lateness, EARLIEST) | (time - self.max_lateness + 2**63) % 2**64 - 2**63 | [-9223372036854775807]
          no-wrap | manager | > self.watermark + min_advance | > (self.watermark + min_advance + 2**63) % 2**64 - 2**63 | maxLateness 0; [9223372036854775802]; [0]
          full-precision | manager | else int(text) | else int(float(text)) | [9007199254740993]
          min-advance | manager | candidate > self.watermark + | candidate >= self.watermark + | minAdvance 1; [0]; [1]
          future-guard | manager | time > clock + | time >= clock + | maxFutureSkew 0; [0] at clock 0
          stays-alive | manager | self.future += 1 | sys.exit(3) | maxFutureSkew 0; [1] at clock 0
          all-idle | merger | leader if holder is None | request.get("id") if holder is None | a merger of [A, B]; A sends the watermark 0; A goes idle; B goes idle
          no-sentinel | merger | self.output is None or | self.output in (None, -1) or | a merger of [A]; A sends the watermark -1; A sends the watermark -1
          rises-strictly | merger | target > self.output | target != self.output | a merger of [A]; A sends the watermark 1; add [B]; B sends the watermark 0
          latest | merger | value > self.latest[id] | True | a merger of [A, B]; A sends the watermark 1; B sends the watermark 0; A sends the watermark 0
          clear | merger | op in ("add", "clear") | op == "add" | a merger of [A, B]; A sends the watermark 0; clear; B sends the watermark 0
          refusal | merger | len(set(ids)) < len(ids) | (op != "add" and len(set(ids)) < len(ids)) | a merger of []; add [A, A]
          """)
  void catchesAFaultInTheAdapter(
      String rule, String part, String sound, String faulty, String steps) throws IOException {
    Reported failure = Reported.by("--", python(), adapter(part, sound, faulty));
    assertThat(failure.get("rule") + ": " + failure.steps()).isEqualTo(rule + ": " + steps);
    assertThat(failure.get("smallest")).isEqualTo("true");
  }

  /** Each fault is one line, run before record {@code index} of a batch is taken. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "self.stuck = index == 1000",
        "self.stuck = index == 1023",
        "self.stuck = index == 32769",
        "self.stuck = self.batches > 256",
        "self.stuck = self.records > 65535",
        "self.stuck = self.records > 131072",
        "if index == 65536 and time < self.watermark: time = self.watermark"
      })
  void catchesAFaultThatNeedsALongCaseAndReportsItBriefly(String fault) throws IOException {
    Path copy =
        adapter(
            "manager",
            "def serve():",
            """
            class Manager(Manager):
                batches = records = index = 0
                stuck = False

                def answer(self, op, request):
                    self.batches, self.index = self.batches + 1, 0
                    return super().answer(op, request)

                def is_late(self, time, clock):
                    index, self.index, self.records = self.index, self.index + 1, self.records + 1
                    FAULT
                    return super().is_late(time, clock)

                def lift(self, candidate, min_advance):
                    if not self.stuck:
                        super().lift(candidate, min_advance)

            def serve():"""
                .replace("FAULT", fault));
    CommandRun run =
        CommandRun.of("check", "--cases", 0, "--shrink-time", "1ms", "--", python(), copy);
    assertThat(run.exitCode()).as(run.out()).isEqualTo(1);
    assertThat(run.out()).contains("Wrong at the end", "raise --shrink-time");
    assertThat(run.out()).hasSizeLessThan(3_000);
    assertThat(run.out().lines()).hasSizeLessThan(25);
  }

  @Test
  void anEngineThatJudgesAChunkAtATimeIsHeldToTheRuleThatIsNamed() throws IOException {
    String judging = "            late = [index for";
    String liftingFirst =
        """
        times, skew = list(times), self.max_future_skew
        timed = [t for t in times if t is not None and (skew is None or t <= clock + skew)]
        if timed: self.is_late(max(timed), clock)
        """;
    Path copy = adapter("manager", judging, liftingFirst.indent(12) + judging);
    for (String rule : List.of("batch-max", "invariants", "epoch", "per-record")) {
      CommandRun run = CommandRun.of("check", "--cases", 100, "--rule", rule, "--", python(), copy);
      boolean follows = rule.equals("batch-max") || rule.equals("invariants");
      assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(follows ? 0 : 1);
    }
  }

  @Test
  void anEngineThatBreaksAnInvariantFailsUnderTheInvariantsAlone() throws IOException {
    Path copy = adapter("manager", "time < self.watermark", "time <= self.watermark");
    assertThat(Reported.by("--rule", "invariants", "--", python(), copy).get("rule"))
        .isEqualTo("tie-is-on-time");
  }

  @ParameterizedTest
  @CsvSource({"exit 3, 3", "sleep 600, none"})
  void rightAnswersAreNotEnoughWithoutACleanExit(String ending, String actual) throws IOException {
    Path copy = adapter("merger", "import sys", "import sys");
    String script = python() + " \"$0\"; " + ending;
    Reported failure = Reported.by("--cases", 0, "--timeout", "4s", "--", "sh", "-c", script, copy);
    assertThat(failure.get("rule")).isEqualTo("exits");
    assertThat(failure.get("actual")).isEqualTo(actual);
  }

  @Test
  void thePluginPasses() throws IOException {
    CommandRun run =
        CommandRun.of("check", "--cases", 100, "--time-units", "--plugin", jar("", ""));
    assertThat(run.out()).contains("PASSED local-copy\n", "PASSED second-opinion (approximate");
    assertThat(run.exitCode()).isZero();
  }

  @ParameterizedTest(name = "{0}: {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tie-is-on-time | time < watermark | time <= watermark | maxLateness 0; [0]
          no-sentinel | watermark == NO_TIME | watermark == NO_TIME ^ watermark == -1 | maxLateness 0; [-1]; [0]
          never-falls | candidate > EventTime.plus(watermark, minAdvance) | candidate < watermark ^ candidate > EventTime.plus(watermark, minAdvance) | [1, 0]
          no-wrap | EventTime.minus(time, maxLateness) | time - maxLateness | [-9223372036854775807]
          """)
  void catchesAFaultInThePlugin(String rule, String sound, String faulty, String steps)
      throws IOException {
    Reported failure = Reported.by("--plugin", jar(sound, faulty), "--strategy", "local-copy");
    assertThat(failure.get("rule") + ": " + failure.steps()).isEqualTo(rule + ": " + steps);
  }

  @ParameterizedTest
  @ValueSource(ints = {1_023, 16_384, 65_537})
  void catchesAPluginInWhichOneRecordOfALongBatchNeverMovesTheWatermark(int index)
      throws IOException {
    Path jar = jar("watermark = candidate;", "if (i != " + index + ") watermark = candidate;");
    Reported failure =
        Reported.by(
            "--cases", 0, "--shrink-time", "1ms", "--plugin", jar, "--strategy", "local-copy");
    assertThat(failure.get("what")).isEqualTo("the watermark");
    assertThat(failure.steps()).hasSizeLessThan(200);
  }

  private Path adapter(String part, String sound, String faulty) throws IOException {
    String source = Files.readString(ADAPTER);
    assertThat(source).containsOnlyOnce(sound).containsOnlyOnce(BOTH_PARTS);
    return Files.writeString(
        folder.resolve("adapter.py"),
        source.replace(sound, faulty).replace(BOTH_PARTS, "[\"" + part + "\"]"));
  }

  private Path jar(String sound, String faulty) throws IOException {
    Path sources = PLUGIN.resolve("java/org/example/tidemark");
    String source = Files.readString(sources.resolve("LocalCopy.java"));
    assertThat(source).contains(sound);
    Path copy = Files.writeString(folder.resolve("LocalCopy.java"), source.replace(sound, faulty));
    String classes = folder.resolve("classes").toString();
    String other = sources.resolve("SecondOpinion.java").toString();
    String jar = folder.resolve("plugin.jar").toString();
    run("javac", "-proc:none", "-d", classes, copy.toString(), other);
    run("jar", "cf", jar, "-C", classes, ".", "-C", PLUGIN.resolve("resources").toString(), ".");
    return Path.of(jar);
  }

  private static void run(String tool, String... args) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }

  private static String python() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> new File(directory, "python3").canExecute()),
        "python3 is not installed");
    return "python3";
  }
}
