package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.RunResult.Stress;
import io.tidemark.jmh.results.RunResult.StressTest;
import io.tidemark.reports.hypotheses.Hypothesis;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results for the hypotheses, the concurrency checks, and the check of the noise. */
final class CheckSections {
  private CheckSections() {}

  static Section hypotheses(Results results) {
    Section section = new Section("hypotheses", "Eleven common claims, tested");
    Stream<String> params = results.cells().stream().flatMap(c -> c.params().keySet().stream());
    if (params.anyMatch(Defaults.VARIANTS::containsKey)) {
      return section.say(
          "The hypotheses are about the variants' default settings, and this run has others.");
    }
    List<Hypothesis> hypotheses = Hypothesis.judgeAll(results);
    Table verdicts =
        new Columns<Hypothesis>()
            .text("id", Hypothesis::id)
            .text("claim", Hypothesis::claim)
            .text("result", Hypothesis::supportText)
            .text("measurement", each -> sentences(each.evidence()))
            .table("verdicts", "Claims and results", hypotheses.stream());
    String title =
        "The rule behind each result (a ratio is an effect if its interval lies above 1, and"
            + " none if it lies below 1.05)";
    List<List<String>> rules = hypotheses.stream().map(h -> List.of(h.id(), h.rule())).toList();
    return section
        .say(
            "What is commonly claimed for these strategies, for 1,000 ordered records a batch and"
                + " default settings. A claimed range fails when the measured interval excludes it,"
                + " also where the measurement is better than the claim. W is the watermark.")
        .show(verdicts)
        .fold(new Table("verdict-rules", title, List.of("id", "holds if"), rules));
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
    String status =
        stress.status().equals("unchecked") ? "could not check anything" : stress.status();
    section.say(
        "The %s JCStress run %s. It finished at %s, on JDK %s, %s, %s cores."
            .formatted(
                stress.mode(),
                status,
                stress.finishedAt(),
                stress.jdk(),
                stress.arch(),
                stress.cores()));
    stress.problems().forEach(section::say);
    String title = "Controls: broken on purpose, and to be caught";
    section.fold(checks(stress, false, "stress-tests", "Tests of the real classes"));
    return section.fold(checks(stress, true, "stress-controls", title));
  }

  private static Table checks(Stress stress, boolean controls, String name, String title) {
    String good = controls ? "caught" : "passed";
    String bad = controls ? "NOT CAUGHT" : "FAILED";
    return new Columns<StressTest>()
        .text("test", t -> t.name().replaceFirst("^([a-z]\\w*\\.)++", "").replace("/", " / "))
        .text("result", test -> test.passed() ? good : bad)
        .count("samples", StressTest::samples)
        .count("violations", StressTest::violations)
        .text("share", test -> Text.percent((double) test.violations() / test.samples()))
        .text("what it checks", StressTest::description)
        .table(name, title, stress.tests().stream().filter(test -> test.control() == controls));
  }

  /** How far a run's ratios can be trusted, from those whose true value is known to be 1. */
  static Section noise(Results results) {
    List<SpeedUp> known =
        SpeedUp.allOf(results).stream().filter(each -> each.ratio().interval().known()).toList();
    List<SpeedUp> twins = known.stream().filter(SpeedUp::isOverItself).toList();
    Section section = new Section("noise", "Noise");
    if (twins.isEmpty()) {
      return section;
    }
    List<SpeedUp> others = known.stream().filter(each -> !each.isOverItself()).toList();
    long holding = twins.stream().filter(SpeedUp::holdsOne).count();
    section.say(
        ("In each setting one subject also ran against a second copy of itself, so the true ratio"
                + " is 1. The interval holds 1 in %s of %s; about 19 in 20 should.")
            .formatted(holding, Text.count(twins.size(), "setting")));
    if (!others.isEmpty()) {
      String narrow = Text.count(others.stream().filter(e -> e.reach() <= Answer.NOISY).count());
      section.say(
          "Of the run's %s, %s have an interval within %s of their value."
              .formatted(
                  Text.count(others.size(), "other ratio"), narrow, Text.percent(Answer.NOISY)));
    }
    return section.fold(
        new Columns<SpeedUp>()
            .text("benchmark", twin -> twin.subject().label())
            .count("forks", twin -> twin.subject().forks().size())
            .text("ratio", twin -> twin.ratio().interval().text())
            .text("holds 1", twin -> twin.holdsOne() ? "yes" : "no")
            .table("noise", "A subject against itself", twins.stream()));
  }
}
