package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON of check. Its keys are a contract, listed in docs/check.md. */
public final class CheckJson {
  private static final int FORMAT_VERSION = 1;

  private CheckJson() {}

  /** Returns the results as one line, with the command that repeats them. */
  public static String of(Search search, List<CheckResult> results, String command) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    json.put("passed", results.stream().allMatch(CheckResult::passed));
    json.put("seed", search.seed()).put("randomCases", search.cases()).put("reproduce", command);
    ArrayNode subjects = json.putArray("subjects");
    for (CheckResult result : results) {
      ObjectNode subject = subjects.addObject().put("name", result.subject());
      subject.put("passed", result.passed()).put("approximate", result.approximate());
      ArrayNode parts = subject.putArray("parts");
      result.parts().forEach(part -> fill(parts.addObject(), part));
      result.unsupported().forEach(subject.putArray("unsupported")::add);
      result.warnings().forEach(subject.putArray("warnings")::add);
    }
    return json.toString();
  }

  private static void fill(ObjectNode json, PartResult part) {
    json.put("name", part.name()).put("passed", part.passed());
    json.put("casesPassed", part.casesPassed());
    Violation violation = part.violation();
    if (violation == null) {
      return;
    }
    Breach breach = violation.breach();
    ObjectNode failure = json.putObject("failure");
    failure.put("rule", breach.rule().id()).put("ruleText", breach.rule().words());
    failure.put("what", breach.what());
    failure.put("expected", breach.expected()).put("actual", breach.actual());
    if (!violation.steps().isEmpty()) {
      failure.put("origin", violation.origin());
      failure.put("smallest", violation.notSmallest().isEmpty());
      violation.steps().forEach(failure.putArray("steps")::add);
      failure.putArray("requests").addAll(violation.requests());
    }
    if (!breach.request().isEmpty()) {
      failure.put("request", breach.request()).put("stderr", breach.stderr());
    }
  }
}
