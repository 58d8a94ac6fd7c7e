package io.tidemark.conformance;

import io.tidemark.core.text.Text;
import java.io.PrintWriter;
import java.util.List;

/** A check's result for a terminal. */
public final class CheckText {
  private static final int LONGEST_LINE = 1_000;

  private CheckText() {}

  /** Prints the result, and if it failed the command that repeats it. */
  public static void print(PrintWriter out, CheckResult result, String command) {
    String held = result.approximate() ? " (approximate: held only to the invariants)" : "";
    line(out, 0, (result.passed() ? "PASSED " : "FAILED ") + result.subject() + held);
    for (PartResult part : result.parts()) {
      Violation violation = part.violation();
      if (violation == null) {
        line(out, 1, part.name() + ": passed " + Text.count(part.casesPassed(), "case"));
      } else {
        line(out, 1, part.name() + ": breaks the rule " + violation.breach().rule().id());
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
    line(out, 2, breach.rule().words());
    String heading =
        violation.notSmallest().isEmpty()
            ? "Smallest case, from " + violation.origin()
            : "From "
                + violation.origin()
                + " (not a smallest case: "
                + violation.notSmallest()
                + ")";
    block(out, heading, violation.steps());
    block(
        out,
        (violation.steps().isEmpty() ? "Wrong: " : "Wrong at the end: ") + breach.what(),
        List.of("expected: " + breach.expected(), "actual:   " + breach.actual()));
    if (withRequests && !violation.requests().isEmpty()) {
      block(out, "As requests", violation.requests().stream().map(Object::toString).toList());
    } else {
      block(out, "Request", breach.request().lines().toList());
    }
    block(out, "The end of its stderr", breach.stderr().lines().toList());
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
}
