package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One stream in many file forms, the files to refuse, and the public recordings. */
class TraceInputsTest {
  static final Path INPUTS = Path.of("src/test/resources/inputs");
  private static final Path CASES = Path.of("src/test/resources/reading");

  static JsonNode json(Object... args) throws IOException {
    CommandRun run = CommandRun.of(Stream.concat(Stream.of(args), Stream.of("--json")).toArray());
    assertThat(run.exitCode()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  static List<Path> sameStream() throws IOException {
    try (Stream<Path> files = Files.list(INPUTS.resolve("same"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("sameStream")
  void everyFormGivesTheSameFigures(Path file) throws IOException {
    assertHolds(
        json("replay", file, "--max-lateness", "1s", "--min-advance", "0", "--batch-size", "4"),
        new ObjectMapper().readTree(INPUTS.resolve("expected.json").toFile()));
  }

  static Stream<Named<JsonNode>> cases() throws IOException {
    return new ObjectMapper()
        .readTree(CASES.resolve("expected.json").toFile())
        .valueStream()
        .map(expected -> Named.of(expected.required("file").asText(), expected));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachKindOfFileGivesItsFigures(JsonNode expected) throws IOException {
    Stream<Object> command =
        Stream.of(
            expected.required("command").asText(),
            CASES.resolve(expected.required("file").asText()));
    Stream<String> options = expected.required("options").valueStream().map(JsonNode::asText);
    assertHolds(json(Stream.concat(command, options).toArray()), expected.required("json"));
  }

  @Test
  void severalFilesAreOneTraceAndNoneOfThemIsWrittenOver(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("a"), "line,time\n1,1773489605000\n");
    Path second = Files.writeString(folder.resolve("b"), "line,time\n1,1773489601000\n");
    assertThat(json("replay", first, second).required("outOfOrder").asInt()).isEqualTo(1);
    assertThat(json("replay", second, first).required("outOfOrder").asInt()).isZero();
    CommandRun.of("replay", folder, "--late-out", second).assertRefused("is the input");
    CommandRun.of("replay", first, "-").assertRefused("a pipe cannot be read beside");
  }

  @ParameterizedTest
  @CsvSource({
    "day-or-month.csv, line 2: '03/04/2026 10:00:00', --time-format",
    "two-times.csv, updated_at, --time-column",
    "no-time.csv, no column holds times, --time-column",
    "bad-cell.csv, line 5: 'yesterday', --skip-bad-rows",
    "mixed-units.csv, line 5: '1773532799', --time-unit",
    "cut-short.csv.gz, gzip, cut short",
    "empty.csv, empty.csv, is empty",
    "absent.csv, absent.csv, no such file"
  })
  void aRefusalNamesTheCause(String name, String cause, String remedy) {
    Path file = INPUTS.resolve("refused").resolve(name);
    CommandRun.of("replay", file).assertRefused(cause, remedy);
    CommandRun.of("advise", file, "--max-late", "1%").assertRefused(cause, remedy);
  }

  @ParameterizedTest
  @CsvSource({
    "umts-d1.csv, S.Client.Detection.Time, 9600, 1544, 4544, 0, 369, 219",
    "umts-d2.csv, S.Client.Detection.Time, 10800, 3666, 3457, 0, 0, 204",
    "earthquakes.jsonl, properties.time, 1707, 1295, 575377336, 1287, 418, 322920680",
    "machine-temperature.csv, timestamp, 22695, 11, 3300000, 11, 22661, 0"
  })
  void theRecordingsGiveTheirKnownFigures(
      String name,
      String column,
      long records,
      long outOfOrder,
      long maxDisorder,
      long late,
      long wronglyLate,
      long bound)
      throws IOException {
    String folder = System.getProperty("tidemark.traces", "");
    assumeFalse(folder.isEmpty(), "needs -Dtidemark.traces");
    Path file = Path.of(folder, name);

    JsonNode replay = json("replay", file, "--time-column", column);
    assertThat(
            Stream.of(
                    "/records",
                    "/outOfOrder",
                    "/maxDisorderMillis",
                    "/strategies/0/late",
                    "/strategies/1/wronglyLate",
                    "/strategies/5/late")
                .map(path -> replay.requiredAt(path).asLong()))
        .containsExactly(records, outOfOrder, maxDisorder, late, wronglyLate, late);
    JsonNode advice = json("advise", file, "--time-column", column, "--max-late", "1%");
    assertThat(advice.required("maxLatenessMillis").asLong()).isEqualTo(bound);
  }

  /** Everything expected is there; further keys are allowed. */
  private static void assertHolds(JsonNode actual, JsonNode expected) {
    if (expected.isValueNode()) {
      assertThat(actual).isEqualTo(expected);
    }
    expected
        .properties()
        .forEach(field -> assertHolds(actual.required(field.getKey()), field.getValue()));
    for (int i = 0; expected.isArray() && i < expected.size(); i++) {
      assertHolds(actual.required(i), expected.get(i));
    }
  }
}
