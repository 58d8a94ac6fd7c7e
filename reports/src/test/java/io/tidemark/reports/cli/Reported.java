package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The one failure that a run of check reported as JSON. */
record Reported(JsonNode json) {
  static Reported by(Object... args) throws IOException {
    CommandRun run =
        CommandRun.of(Stream.concat(Stream.of("check", "--json"), Stream.of(args)).toArray());
    assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(1);
    JsonNode report = new ObjectMapper().readTree(run.out());
    assertThat(report.get("passed").asBoolean()).isFalse();
    List<JsonNode> failures = report.findValues("failure");
    assertThat(failures).hasSize(1);
    return new Reported(failures.get(0));
  }

  String get(String key) {
    return json.path(key).asText();
  }

  /** The case on one line, without the settings that have their default. */
  String steps() {
    return brief(json.path("steps").valueStream().map(JsonNode::asText).toList());
  }

  static String brief(List<String> steps) {
    return String.join("; ", steps)
        .replaceAll("\\w+ \\d+ \\(the default\\)(, )?|a manager with |the batch ", "")
        .replace(", ;", ";")
        .replaceFirst("^; ", "");
  }
}
