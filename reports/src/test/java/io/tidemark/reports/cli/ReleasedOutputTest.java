package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every command still gives the figures of release 0.1.0, under the keys of the changelog. */
class ReleasedOutputTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> NOT_IN_VERSION_2 =
      List.of(
          "formatVersion",
          "farFuture",
          "windowMillis",
          "windowDropped",
          "mergedWatermark",
          "warnings");

  static List<String> commands() throws Exception {
    return Files.readAllLines(ReleasedFiles.resolve("commands.txt"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void printsWhatTheReleasePrinted(String line) throws Exception {
    List<String> words = List.of(line.split(" "));
    List<Object> arguments = new ArrayList<>();
    for (String word : words.subList(2, words.size())) {
      Path input = ReleasedFiles.resolve(word);
      arguments.add(Files.exists(input) ? input : word);
    }
    String released = Files.readString(ReleasedFiles.resolve("outputs/" + words.get(0)));
    if (arguments.contains("--max-late")) {
      // The release took the share of all records, and not of the timed ones.
      JsonNode old = JSON.readTree(released);
      double timed = old.required("records").asDouble() - old.required("untimed").asDouble();
      arguments.set(
          arguments.indexOf("--max-late") + 1,
          "" + (old.required("allowedLate").asDouble() + 0.5) / timed);
    }
    CommandRun run = CommandRun.of(arguments.toArray());

    assertThat(run.exitCode()).as(run.err()).isEqualTo(Integer.parseInt(words.get(1)));
    if (arguments.contains("--json")) {
      ObjectNode now = (ObjectNode) JSON.readTree(run.out());
      if (now.has("asGiven")) {
        now.setAll((ObjectNode) now.get("asGiven"));
      }
      ObjectNode before = (ObjectNode) JSON.readTree(released);
      before.remove(now.has("guard") ? List.of("curve") : List.of());
      before.remove(List.of("maxLate", "holdout"));
      assertKept("", before.remove(NOT_IN_VERSION_2), now);
    } else {
      // The verdicts have a new rule, and the changelog says so.
      assertThat(changes(run.out())).isNotEmpty().isEqualTo(changes(released));
    }
  }

  private static List<String> changes(String table) {
    return Pattern.compile("\\S+% \\[.*?]")
        .matcher(table)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static void assertKept(String path, JsonNode released, JsonNode now) {
    assertThat(now.getNodeType()).as(path).isEqualTo(released.getNodeType());
    if (released.isObject()) {
      for (var field : released.properties()) {
        assertKept(path + "/" + field.getKey(), field.getValue(), now.path(field.getKey()));
      }
    } else if (released.isArray()) {
      assertListKept(path, released, now);
    } else if (released.isFloatingPointNumber()) {
      // A sum taken in another order differs in its last digits.
      assertThat(now.asDouble()).as(path).isCloseTo(released.asDouble(), withinPercentage(1e-9));
    } else {
      assertThat(now).as(path).isEqualTo(released);
    }
  }

  private static void assertListKept(String path, JsonNode released, JsonNode now) {
    if (!path.equals("/strategies")) { // A new strategy follows the released ones.
      assertThat(now).as(path).hasSize(released.size());
    }
    for (int i = 0; i < released.size(); i++) {
      assertKept(path + "/" + i, released.get(i), now.path(i));
    }
  }
}
