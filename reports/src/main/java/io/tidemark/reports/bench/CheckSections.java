package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.RunResult.Stress;
import io.tidemark.reports.hypotheses.Hypotheses;
import io.tidemark.reports.hypotheses.Hypothesis;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The results for the hypotheses, and the concurrency checks. */
final class CheckSections {
  private CheckSections() {}

  static Section hypotheses(Results results) {
    if (results.cells().stream()
        .anyMatch(
            cell -> !Collections.disjoint(cell.params().keySet(), Defaults.VARIANTS.keySet()))) {
      return new Section("hypotheses", "Eleven common claims, tested")
          .say("The hypotheses are about the variants' default settings, and this run has others.");
    }
    List<Hypothesis> hypotheses = Hypotheses.judge(results);
    return new Section("hypotheses", "Eleven common claims, tested")
        .say(
            "What is commonly claimed for these strategies, for 1,000 ordered records a batch and"
                + " default settings. A claimed range fails when the measured interval excludes it,"
                + " also where the measurement is better than the claim. W is the watermark.")
        .show(
            new Table(
                "verdicts",
                "Claims and results",
                List.of("id", "claim", "result", "measurement"),
                hypotheses.stream()
                    .map(f -> List.of(f.id(), f.claim(), f.supportText(), sentences(f.evidence())))
                    .toList()))
        .fold(
            new Table(
                "verdict-rules",
                "The rule behind each result (a ratio is an effect if its interval lies above 1, and"
                    + " none if it lies below 1.05)",
                List.of("id", "holds if"),
                hypotheses.stream().map(f -> List.of(f.id(), f.rule())).toList()));
  }

  /** A clause has commas and brackets of its own, so each ends in a full stop. */
  private static String sentences(List<String> clauses) {
    return clauses.stream().map(clause -> clause + ".").collect(Collectors.joining(" "));
  }

  static Section concurrency(Results results) {
    Section section = new Section("concurrency", "Is it safe across threads?");
    if (results.stress().isEmpty()) {
      return section.say(
          "No stress run was found. mvn verify makes one, and the next bench run includes it.");
    }
    Stress stress = results.stress().get();
    String status = stress.status();
    section.say(
        "The %s JCStress run %s. It finished at %s, on JDK %s, %s, %s cores."
            .formatted(
                stress.mode(),
                status.equals("unchecked") ? "could not check anything" : status,
                stress.finishedAt(),
                stress.jdk(),
                stress.arch(),
                stress.cores()));
    stress.problems().forEach(section::say);
    return section
        .fold(checks(stress, false, "stress-tests", "Tests of the real classes"))
        .fold(
            checks(
                stress, true, "stress-controls", "Controls: broken on purpose, and to be caught"));
  }

  private static Table checks(Stress stress, boolean controls, String name, String title) {
    String good = controls ? "caught" : "passed";
    String bad = controls ? "NOT CAUGHT" : "FAILED";
    return new Table(
        name,
        title,
        List.of("test", "result", "samples", "violations", "share", "what it checks"),
        stress.tests().stream()
            .filter(check -> check.control() == controls)
            .map(
                check ->
                    List.of(
                        check.name().replaceFirst("^([a-z]\\w*\\.)++", "").replace("/", " / "),
                        check.passed() ? good : bad,
                        Text.count(check.samples()),
                        Text.count(check.violations()),
                        Text.percent((double) check.violations() / check.samples()),
                        check.description()))
            .toList());
  }
}
