package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.Manual;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.policy.Policy;
import io.tidemark.strategies.policy.PolicyStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.flink.api.common.eventtime.BoundedOutOfOrdernessWatermarks;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TradeoffCommandTest {
  private static final String COLUMNS = "--time-column time --arrival-column arrival";

  public static class Bounded implements WatermarkStrategy<String> {
    private static final long serialVersionUID = 1;
    private final Duration bound;

    public Bounded(Duration bound) {
      this.bound = bound;
    }

    @Override
    public WatermarkGenerator<String> createWatermarkGenerator(
        WatermarkGeneratorSupplier.Context context) {
      return new BoundedOutOfOrdernessWatermarks<>(bound);
    }
  }

  public static class Idle implements WatermarkStrategy<String> {
    private static final long serialVersionUID = 1;

    @Override
    public WatermarkGenerator<String> createWatermarkGenerator(
        WatermarkGeneratorSupplier.Context context) {
      return new Bounded(Duration.ofMillis(100))
          .withIdleness(Duration.ofSeconds(1))
          .createWatermarkGenerator(context);
    }
  }

  /** A strategy that goes by the clock, and knows nothing of policies. */
  public static class ByTheClock implements StrategyProvider {
    @Override
    public String name() {
      return "by-the-clock";
    }

    @Override
    public boolean isApproximate() {
      return true;
    }

    @Override
    public BatchStrategy create(WatermarkManager manager) {
      manager.config().requireMillis(name());
      return new PolicyStrategy<Policy>(
          name(), manager, () -> record -> EventTime.minus(record.clock(), 1000));
    }
  }

  @TempDir Path folder;
  private Path trace;

  /** Three partitions, of which one pauses for 8 s. */
  @BeforeEach
  void writeTrace() throws IOException {
    EventStream stream = DriftingWorkload.CONSTANT_DELAY.generate(1500, 1);
    StringBuilder csv = new StringBuilder("time,arrival,part,key\n");
    for (int i = 0; i < stream.size(); i++) {
      csv.append(
          "%d,%d,p%d,k%d\n"
              .formatted(
                  stream.times()[i], stream.arrivals()[i], i % (i / 400 == 1 ? 2 : 3), i % 7));
    }
    trace = Files.writeString(folder.resolve("trace.csv"), csv);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COLUMNS + " --window 200ms",
        COLUMNS + " --window 1s --slide 100ms --partition-column part --idle-timeout 50ms",
        "--time-column time --session-gap 130ms --key-column key"
      })
  void theFixedPointsAreThoseOfReplay(String options) throws IOException {
    JsonNode points = json("tradeoff", options + " --policies fixed").get("points");
    assertThat(points.get(0).get("lost").asLong()).isPositive();
    for (JsonNode point : points) {
      JsonNode replay =
          json(
              "replay",
              options + " --min-advance 0 --max-lateness " + point.get("maxLatenessMillis") + "ms");
      assertSame(point, replay.get("engine"));
      if (!options.contains("idle")) {
        assertThat(point.get("late")).isEqualTo(replay.at("/strategies/0/late"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COLUMNS,
        COLUMNS + " --partition-column part",
        "--time-column time --partition-column part"
      })
  void flinksGeneratorIsReplaysFlink(String columns) throws IOException {
    String options = columns + " --window 100ms";
    JsonNode points =
        json(
                "tradeoff",
                options
                    + " --policies "
                    + Bounded.class.getName()
                    + " --plugin "
                    + jar(Bounded.class))
            .get("points");
    assertThat(points.get(0).get("lost").asLong()).isPositive();
    for (JsonNode point : points) {
      assertSame(
          point,
          json(
                  "replay",
                  options
                      + " --engine flink --max-lateness "
                      + point.get("maxLatenessMillis")
                      + "ms")
              .get("engine"));
    }
  }

  @Test
  void soIsItsIdleness() throws IOException {
    String options = COLUMNS + " --window 100ms --partition-column part";
    JsonNode point =
        json(
                "tradeoff",
                options + " --policies " + Idle.class.getName() + " --plugin " + jar(Idle.class))
            .at("/points/0");
    assertSame(
        point,
        json(
                "replay",
                options + " --engine flink --max-lateness 100ms --idle-timeout 1s --source-tasks 1")
            .get("engine"));
  }

  @Test
  void oneTargetOfReplayIsAPointOfTheCurve() throws IOException {
    JsonNode point = json("tradeoff", COLUMNS + " --window 1s --policies adaptive").at("/points/4");
    JsonNode replay =
        json("replay", COLUMNS + " --min-advance 0 --adaptive " + point.get("lateShare"))
            .get("adaptive");
    assertThat(point.get("late")).isEqualTo(replay.get("late"));
    assertThat(point.get("meanLagMillis")).isEqualTo(replay.get("meanLagMillis"));
  }

  @Test
  void aStrategyByTheClockPassesCheckAndHasOneCountOfLateRecords() throws IOException {
    Path jar = jar(ByTheClock.class);
    CommandRun check = CommandRun.of("check", "--plugin", jar, "--cases", 60);
    assertThat(check.exitCode()).as(check.out()).isZero();
    long late =
        json("tradeoff", COLUMNS + " --window 1s --policies by-the-clock --plugin " + jar)
            .at("/points/0/late")
            .asLong();
    assertThat(late).isBetween(1L, 20L);
    JsonNode replay = json("replay", COLUMNS + " --min-advance 0 --plugin " + jar);
    assertThat(replay.findParents("name"))
        .filteredOn(each -> each.get("name").asText().equals("by-the-clock"))
        .isNotEmpty()
        .allMatch(each -> each.get("late").asLong() == late && !each.has("extraLate"));
  }

  @Test
  void aResultNamesItsCommandAndItsTrace() throws Exception {
    JsonNode found = json("tradeoff", COLUMNS + " --window 1s --policies k-slack");
    assertThat(found.get("command").asText()).endsWith("--policies k-slack --json");
    assertThat(found.at("/trace/sha256").asText())
        .isEqualTo(
            HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(trace))));
    assertThat(
            json("tradeoff", "--time-column arrival --window 1s --policies k-slack")
                .at("/trace/recordsSha256"))
        .isNotEqualTo(found.at("/trace/recordsSha256"));
  }

  @Test
  void generateWritesTheStreamThatTradeoffTakesByName() throws IOException {
    String workload =
        "--workload steady --records 3000 --seed 4 --delayed 20% --min-delay 50ms --max-delay 80ms";
    assertThat(run("generate " + workload + " --out " + trace).exitCode()).isZero();
    List<Long> delays =
        Files.readAllLines(trace).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .map(row -> Long.parseLong(row[1]) - Long.parseLong(row[0]))
            .filter(delay -> delay != 0)
            .toList();
    assertThat(delays)
        .hasSizeBetween(540, 660)
        .contains(50L, 80L)
        .allMatch(delay -> delay >= 50 && delay <= 80);

    String options = " --window 100ms --policies adaptive";
    assertThat(json(run("tradeoff --json --seeds 1 " + workload + options)).get("points"))
        .isEqualTo(json("tradeoff", COLUMNS + options).get("points"));
    JsonNode point = json(run("tradeoff --json " + workload + options)).at("/points/5");
    assertThat(point.get("late").asDouble())
        .isStrictlyBetween(point.get("lateLow").asDouble(), point.get("lateHigh").asDouble());
  }

  @ParameterizedTest
  @CsvSource({
    "tradeoff --window 1s, a FILE or a --workload",
    "tradeoff --workload steady, --window",
    "tradeoff --workload calm --window 1s, congestion",
    "tradeoff --workload steady --window 1s --policies best, clock-lag",
    "tradeoff ../samples/orders.csv --window 1s --seed 2, --seed needs --workload",
    "generate --workload steady --max-delay 1s --out x.csv, --delayed",
    "generate --workload steady --records 2000000000 --out x.csv, --records"
  })
  void refusesWhatItCannotDo(String command, String words) {
    run(command).assertRefused(words);
  }

  @Tag("slow")
  @Test
  void theManualsRuleBecomesAChartAndATable() throws IOException {
    Path source =
        Files.writeString(folder.resolve("Steps.java"), Manual.examples("docs/tradeoff.md").get(0));
    tool(
        "javac",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        folder + "/classes",
        source.toString());
    tool("jar", "cf", folder + "/steps.jar", "-C", folder + "/classes", ".");
    Path out = folder.resolve("figure");
    JsonNode found =
        json(
            "tradeoff",
            COLUMNS
                + " --window 1s --policies Steps,fixed --plugin "
                + folder
                + "/steps.jar --out "
                + out);
    assertThat(out.resolve("charts/loss-against-delay.svg")).content().contains("steps");
    assertThat(Files.readAllLines(out.resolve("tables/points.csv")))
        .hasSize(1 + found.get("points").size())
        .element(4)
        .asString()
        .startsWith(
            "steps,,,,0.01," + found.at("/points/3/late") + "," + found.at("/points/3/lost"));
  }

  @EnabledIfSystemProperty(named = "tidemark.traces", matches = ".+")
  @ParameterizedTest
  @CsvSource({"umts-d1.csv, 0.58", "umts-d2.csv, 0.42"})
  void adaptiveScoresAsTheManualSays(String file, double score) throws IOException {
    trace = Path.of(System.getProperty("tidemark.traces"), file);
    JsonNode found =
        json(
            "tradeoff",
            "--time-column S.Client.Detection.Time --arrival-column S.Message.received.time.ms --window 1s --policies adaptive");
    double logs =
        found.findValues("score").stream()
            .mapToDouble(each -> Math.log(each.asDouble()))
            .average()
            .orElseThrow();
    assertThat(Math.exp(logs)).isBetween(score - 0.006, score + 0.006);
  }

  private static void assertSame(JsonNode point, JsonNode engine) {
    assertThat(point.get("lost").asLong())
        .isEqualTo(engine.get("dropped").asLong() + engine.get("partlyDropped").asLong());
    for (String key : List.of("windowsClosed", "delayP50Millis", "delayP99Millis")) {
      assertThat(point.get(key)).as("%s of %s", key, point).isEqualTo(engine.get(key));
    }
  }

  private static void tool(String name, String... args) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }

  private Path jar(Class<?> type) throws IOException {
    Path jar = folder.resolve("policy.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      String file = type.getName().replace('.', '/') + ".class";
      zip.putNextEntry(new ZipEntry(file));
      zip.write(type.getResourceAsStream("/" + file).readAllBytes());
      if (StrategyProvider.class.isAssignableFrom(type)) {
        zip.putNextEntry(new ZipEntry("META-INF/services/" + StrategyProvider.class.getName()));
        zip.write(type.getName().getBytes(UTF_8));
      }
    }
    return jar;
  }

  private JsonNode json(String command, String options) throws IOException {
    return json(run(command + " " + trace + " " + options + " --json"));
  }

  private static JsonNode json(CommandRun run) throws IOException {
    assertThat(run.exitCode()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  private static CommandRun run(String command) {
    return CommandRun.of((Object[]) command.split(" ", -1));
  }
}
