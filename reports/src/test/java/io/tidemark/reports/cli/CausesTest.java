package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands name the cause in each of the cases, and none in a healthy recording. */
class CausesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path CASES = Path.of("src/test/resources/causes");

  static Stream<Arguments> cases() throws IOException {
    Stream.Builder<Arguments> cases = Stream.builder();
    for (Path folder :
        List.of(CASES, CASES.resolveSibling("defaults"), CASES.resolveSibling("jobs"))) {
      for (JsonNode expected : JSON.readTree(folder.resolve("expected.json").toFile())) {
        cases.add(Arguments.of(folder.resolve(expected.required("file").asText()), expected));
      }
    }
    return cases.build();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void passes(Path file, JsonNode expected) throws IOException {
    List<Object> words =
        new ArrayList<>(List.of(expected.required("command").asText(), file, "--json"));
    expected.required("options").forEach(option -> words.add(option.asText()));
    CommandRun run = CommandRun.of(words.toArray());
    if (expected.has("refused")) {
      run.assertRefused(expected.get("refused").asText());
      return;
    }
    assertThat(run.exitCode()).as(run.err()).isZero();
    JsonNode found = JSON.readTree(run.out());

    List<String> codes = found.required("findings").findValuesAsText("code");
    expected.path("findings").forEach(code -> assertThat(codes).first().isEqualTo(code.asText()));
    expected.path("notFindings").forEach(code -> assertThat(codes).doesNotContain(code.asText()));
    found
        .findValues("message")
        .forEach(said -> assertThat(found.required("warnings")).doesNotContain(said));
    if (expected.has("notInOutput")) {
      assertThat(run.out() + run.err()).doesNotContain(expected.get("notInOutput").asText());
    }
    if (expected.has("orNoAdvice") && found.has("obstacle")) {
      assertThat(found.required("targetMet").asBoolean()).isFalse();
      assertThat(found.required("maxLatenessMillis").isNull()).isTrue();
    } else {
      assertHolds(
          expected.path("json"), found, (least, value) -> assertThat(value).isEqualTo(least));
      assertHolds(
          expected.path("atLeast"),
          found,
          (least, value) -> assertThat(value.asLong()).isGreaterThanOrEqualTo(least.asLong()));
    }
  }

  @Test
  void theCauseComesFirstAndOnceAndNamesStayText(@TempDir Path folder) throws IOException {
    String rows = Files.readString(CASES.resolve("catching-up.csv")).replace("partition", "<i>%s");
    Path file = Files.writeString(folder.resolve("in.csv"), rows);
    CommandRun run = CommandRun.of("replay", file, "--out", folder.resolve("out"));

    assertThat(run.out()).startsWith("hidden-partitions: ").contains("is 0 ms, against 9 min");
    assertThat(run.out() + run.err()).containsOnlyOnce("of the disorder");
    Document page = Jsoup.parse(folder.resolve("out/index.html"));
    assertThat(page.select(".warning + .answer")).hasSize(1);
    assertThat(page.select(".warning").text()).containsOnlyOnce("values of column '<i>%s'");
  }

  @ParameterizedTest
  @CsvSource({
    "--engine flink, true",
    "--engine flink --idle-timeout 1h, true",
    "--engine flink --idle-timeout 1m, false",
    "--engine spark, false"
  })
  void aSilenceIsNamedOnlyIfTheJobWaitsItOut(String job, boolean named) throws IOException {
    List<Object> words = new ArrayList<>(List.of("replay", CASES.resolve("silent-partition.csv")));
    words.addAll(List.of((job + " --window 1m --partition-column partition").split(" ", -1)));
    List<String> codes = json(words).required("findings").findValuesAsText("code");
    assertThat(codes.contains("silent-partition")).isEqualTo(named);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "umts-d1.csv, S.Client.Detection.Time, S.Message.received.time.ms, S.Device.ID",
    "umts-d2.csv, S.Client.Detection.Time, S.Message.received.time.ms, S.Device.ID",
    "earthquakes.jsonl, properties.time, properties.updated, properties.net"
  })
  void aRealRecordingRaisesNoFalseAlarm(String name, String time, String arrival, String partition)
      throws IOException {
    String folder = System.getProperty("tidemark.traces", "");
    assumeTrue(!folder.isEmpty(), "needs -Dtidemark.traces");
    for (List<String> more :
        List.of(
            List.<String>of(),
            List.of("--arrival-column", arrival),
            List.of("--partition-column", partition))) {
      List<Object> words =
          new ArrayList<>(List.of("replay", Path.of(folder, name), "--time-column", time));
      words.addAll(more);
      assertThat(json(words).required("findings").findValuesAsText("code"))
          .doesNotContain("wrong-clock", "rewind", "newest-first", "not-in-arrival-order");
    }
  }

  @Test
  void theSampleRaisesNoAlarm() throws IOException {
    assertThat(json(List.of("replay", "../samples/orders.csv")).required("findings")).isEmpty();
  }

  private static JsonNode json(List<Object> words) throws IOException {
    List<Object> all = new ArrayList<>(words);
    all.add("--json");
    CommandRun run = CommandRun.of(all.toArray());
    assertThat(run.exitCode()).as(run.err()).isZero();
    return JSON.readTree(run.out());
  }

  private static void assertHolds(
      JsonNode expected, JsonNode found, BiConsumer<JsonNode, JsonNode> check) {
    if (expected.isValueNode()) {
      check.accept(expected, found);
    }
    expected
        .properties()
        .forEach(field -> assertHolds(field.getValue(), found.required(field.getKey()), check));
  }
}
