package io.tidemark.reports.results;

import static io.tidemark.reports.SyntheticRun.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.cli.CommandRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The definition of results.json, against files that were really written and damaged ones. */
class StoredRunTest {
  private static final String EVERY_KEY = "results-every-key.json";

  @TempDir Path folder;

  /** Renaming a component changes the writer and the reader alike, so only a file can tell. */
  @ParameterizedTest
  @ValueSource(strings = {"results-v1.json", "/release-0.1.0/folder/results.json", EVERY_KEY})
  void aStoredFileLosesNoKeyAndNoValue(String resource) throws IOException {
    JsonNode stored = resource(resource);
    String rewritten =
        ResultJson.MAPPER.writeValueAsString(
            ResultJson.MAPPER.treeToValue(stored, RunResult.class));
    ObjectNode again = (ObjectNode) JSON.readTree(rewritten);
    // A list that an older file lacks comes back empty.
    again.properties().removeIf(key -> !stored.has(key.getKey()) && key.getValue().isEmpty());
    assertThat(again.equals(stored)).isTrue();
  }

  @Test
  void onlyTheDocumentedKeysMayBeAbsent() throws IOException {
    JsonNode whole = resource(EVERY_KEY);
    List<String> optional = new ArrayList<>();
    for (JsonPointer key : keys(whole, JsonPointer.empty())) {
      JsonNode renamed = whole.deepCopy();
      ObjectNode owner = (ObjectNode) renamed.at(key.head());
      String name = key.last().getMatchingProperty();
      owner.set(name + "2", owner.remove(name));
      try {
        ResultJson.MAPPER.treeToValue(renamed, RunResult.class);
        optional.add(name);
      } catch (JsonMappingException refusal) {
        String path = key.toString().substring(1).replace("/0", "[0]").replace('/', '.');
        assertThat(ResultJson.explain(refusal)).isEqualTo(path + " is missing");
      }
    }
    assertThat(String.join(" ", optional))
        .isEqualTo(
            "version command trace sha256 recordsSha256 plugins strategy allocatedBytes lateShare p50 p99 pairing twinForks cold"
                + " lateAgainstLag tradeoffs lagScore lost windowsClosed delayMeanMillis delayP50Millis delayP99Millis waitMeanMillis score counterexample stress");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /benchmarks                       | 3          | benchmarks is not a list
          /environment                      | []         | environment is not an object
          /profile                          | {}         | profile is not text
          /plugins/0/approximate            | "no"       | approximate is not true or false
          /benchmarks/0/params              | []         | params is not an object
          /benchmarks/0/params/batchSize    | "many"     | batchSize is not a number of 0 or more
          /benchmarks/0/unit                | "B/s"      | benchmarks[0].unit is B/s
          /benchmarks/0/forks               | [[1,"x"]]  | forks[0][1] is not a number
          /benchmarks/0/forks               | [[null]]   | forks[0][0] is missing
          /benchmarks/0/forks               | [[1],[-5]] | forks holds a negative score
          /benchmarks/0/lapBytes            | null       | lapBytes is missing
          /benchmarks/0/pairing             | 4294967296 | pairing is not valid
          /benchmarks/0/twinForks           | [[1]]      | twinForks has a length of 1, but its cell has 2
          /fidelity/0/strategies/0/late     | 1.5        | strategies[0].late is not a whole number
          /fidelity/0/records               | 1e30       | records is not a whole number
          """)
  void aWrongValueIsRefusedByName(String pointer, String value, String cause) throws IOException {
    JsonNode json = resource(EVERY_KEY);
    JsonPointer key = JsonPointer.compile(pointer);
    ((ObjectNode) json.at(key.head())).set(key.last().getMatchingProperty(), JSON.readTree(value));
    Path file = folder.resolve("bad.json");
    JSON.writeValue(file.toFile(), json);
    CommandRun.of("report", file).assertRefused("bad.json", cause);
    assertThat(folder.toFile().list()).containsExactly("bad.json");
  }

  @Test
  void cellsArePairedUnlessOneLostAFork() throws IOException {
    SyntheticRun run = new SyntheticRun(1).forks(2);
    run.cell("A", 2).put("pairing", 7).set("twinForks", JSON.readTree("[[3], [4, 6]]"));
    run.cell("B", 4).put("pairing", 7);
    run.cell("C", 4).put("pairing", 7).set("forks", JSON.readTree("[[4], [\"NaN\"]]"));
    run.cell("D", 4).put("pairing", 8);
    run.cell("E", 4);
    List<Cell> cells = run.read(folder).cells();
    assertThat(cells.get(0).twinForks()).containsExactly(3.0, 5.0);
    assertThat(cells)
        .map(cells.get(1)::isPairedWith)
        .containsExactly(true, true, false, false, false);

    run.forks(3).cell("F", 4).put("pairing", 7);
    assertThatThrownBy(() -> run.read(folder))
        .hasMessageEndingWith(
            "[5].forks has a length of 3, but the rest of its pairing has 2 forks");
  }

  private static List<JsonPointer> keys(JsonNode node, JsonPointer place) {
    if (node.isArray()) {
      return keys(node.path(0), place.appendIndex(0));
    }
    List<JsonPointer> keys = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      JsonPointer key = place.appendProperty(entry.getKey());
      keys.add(key);
      keys.addAll(keys(entry.getValue(), key));
    }
    return keys;
  }

  private static JsonNode resource(String name) throws IOException {
    try (InputStream json = StoredRunTest.class.getResourceAsStream(name)) {
      return JSON.readTree(json);
    }
  }
}
