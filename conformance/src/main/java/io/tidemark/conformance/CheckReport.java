package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.CheckResult.Violation;
import io.tidemark.core.text.Text;
import io.tidemark.strategies.Strategies;
import java.io.PrintWriter;
import java.util.List;

/** A check's result for a terminal, or as JSON, whose keys are listed in docs/check.md. */
public final class CheckReport {
  private static final int LONGEST_LINE = 1_000;
  private static final int FORMAT_VERSION = 1;

  private CheckReport() {}

  /** Prints the result, and if it failed the command that repeats it. */
  public static void print(PrintWriter out, CheckResult result, String command) {
    String held = "";
    if (approximate(result)) {
      held = " (approximate: held only to the invariants)";
    } else if (!result.heldTo().equals(Strategies.PER_RECORD)) {
      held = " (held to the rule of " + result.heldTo() + ")";
    }
    line(out, 0, (result.passed() ? "PASSED " : "FAILED ") + result.subject() + held);
    for (Part part : result.parts()) {
      Violation violation = part.violation();
      if (violation == null) {
        line(out, 1, part.name() + ": passed " + Text.count(part.casesPassed(), "case"));
      } else {
        line(out, 1, part.name() + ": breaks the rule " + violation.breach().rule.id());
        print(out, violation, result.speaksProtocol());
      }
    }
    result.unsupported().forEach(part -> line(out, 1, part + ": not supported, so not checked"));
    result.warnings().forEach(warning -> line(out, 1, "warning: " + warning));
    if (!result.passed()) {
      out.println("  To reproduce: " + Text.oneLine(command));
    }
  }

  private static void print(PrintWriter out, Violation violation, boolean withRequests) {
    Breach breach = violation.breach();
    line(out, 2, breach.rule.words);
    String from = violation.origin();
    String why = violation.notSmallest();
    block(
        out,
        why.isEmpty()
            ? "Smallest case, from " + from
            : "From " + from + " (not a smallest case: " + why + ")",
        Times.abridged(violation.steps()));
    block(
        out,
        (violation.steps().isEmpty() ? "Wrong: " : "Wrong at the end: ") + breach.what,
        List.of("expected: " + breach.expected, "actual:   " + breach.actual));
    if (!withRequests || violation.requests().isEmpty()) {
      block(out, "Request", breach.request.lines().toList());
    } else if (violation.requests().toString().length() > 2 * LONGEST_LINE) {
      line(out, 2, "The requests are too long to show. --json has all of them.");
    } else {
      block(out, "As requests", violation.requests().stream().map(Object::toString).toList());
    }
    block(out, "The end of its stderr", breach.stderr.lines().toList());
  }

  private static void block(PrintWriter out, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      line(out, 2, heading);
      lines.forEach(text -> line(out, 3, text));
    }
  }

  private static void line(PrintWriter out, int depth, String text) {
    String shown =
        text.length() <= LONGEST_LINE
            ? text
            : text.substring(0, LONGEST_LINE) + "... (--json has all of it)";
    out.println("  ".repeat(depth) + Text.oneLine(shown));
  }

  /** Returns the results as one line, with the command that repeats them. */
  public static String json(Search search, List<CheckResult> results, String command) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    json.put("passed", results.stream().allMatch(CheckResult::passed));
    json.put("seed", search.seed()).put("randomCases", search.cases()).put("reproduce", command);
    ArrayNode subjects = json.putArray("subjects");
    for (CheckResult result : results) {
      ObjectNode subject = subjects.addObject().put("name", result.subject());
      subject.put("passed", result.passed()).put("approximate", approximate(result));
      subject.put("heldTo", result.heldTo());
      ArrayNode parts = subject.putArray("parts");
      result.parts().forEach(part -> fill(parts.addObject(), part));
      result.unsupported().forEach(subject.putArray("unsupported")::add);
      result.warnings().forEach(subject.putArray("warnings")::add);
    }
    return json.toString();
  }

  private static void fill(ObjectNode json, Part part) {
    json.put("name", part.name()).put("passed", part.passed());
    json.put("casesPassed", part.casesPassed());
    Violation violation = part.violation();
    if (violation == null) {
      return;
    }
    Breach breach = violation.breach();
    ObjectNode failure = json.putObject("failure");
    failure.put("rule", breach.rule.id()).put("ruleText", breach.rule.words);
    failure.put("what", breach.what);
    failure.put("expected", breach.expected).put("actual", breach.actual);
    if (!violation.steps().isEmpty()) {
      failure.put("origin", violation.origin());
      failure.put("smallest", violation.notSmallest().isEmpty());
      violation.steps().forEach(failure.putArray("steps")::add);
      failure.putArray("requests").addAll(violation.requests());
    }
    if (!breach.request.isEmpty()) {
      failure.put("request", breach.request).put("stderr", breach.stderr);
    }
  }

  private static boolean approximate(CheckResult result) {
    return result.heldTo().equals(CheckResult.INVARIANTS);
  }
}
