package io.tidemark.reports.results;

import java.util.List;
import java.util.Map;

/**
 * The summary of a JCStress run.
 *
 * @param facts its mode, status, time and place, by their keys in the file
 */
public record Stress(Map<String, String> facts, List<String> problems, List<Check> checks) {
  /** One test. A control is broken on purpose, and passes by being caught. */
  public record Check(
      String name,
      String description,
      boolean control,
      long samples,
      long violations,
      boolean passed) {}

  public String fact(String key) {
    return facts.getOrDefault(key, "unknown");
  }

  static Stress read(Json json) {
    ResultFiles.checkVersion(json);
    return new Stress(
        json.texts(),
        json.get("problems").list(Json::text),
        json.get("tests")
            .list(
                test ->
                    new Check(
                        test.get("name").text(),
                        test.get("description").text(""),
                        test.get("control").flag(),
                        test.get("samples").whole(),
                        test.get("violations").whole(),
                        test.get("passed").flag())));
  }
}
