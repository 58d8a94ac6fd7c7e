package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.table.Table;
import java.util.List;

/** How far a run's ratios can be trusted, from those whose true value is known to be 1. */
final class NoiseSection {
  private NoiseSection() {}

  static Section of(Results results) {
    List<SpeedUp> known =
        SpeedUp.allOf(results).stream().filter(each -> each.ratio().interval().known()).toList();
    List<SpeedUp> twins = known.stream().filter(SpeedUp::isOverItself).toList();
    Section section = new Section("noise", "Noise");
    if (twins.isEmpty()) {
      return section;
    }
    List<SpeedUp> others = known.stream().filter(each -> !each.isOverItself()).toList();
    section.say(
        ("In each setting one subject also ran against a second copy of itself, so the true ratio"
                + " is 1. The interval holds 1 in %s of %s; about 19 in 20 should.")
            .formatted(
                twins.stream().filter(twin -> holdsOne(twin.ratio().interval())).count(),
                Text.count(twins.size(), "setting")));
    if (!others.isEmpty()) {
      section.say(
          "Of the run's %s, %s have an interval within %s of their value."
              .formatted(
                  Text.count(others.size(), "other ratio"),
                  Text.count(others.stream().filter(e -> e.reach() <= Warnings.NOISY).count()),
                  Text.percent(Warnings.NOISY)));
    }
    return section.fold(
        new Table(
            "noise",
            "A subject against itself",
            List.of("benchmark", "forks", "ratio", "holds 1"),
            twins.stream().map(NoiseSection::row).toList()));
  }

  private static List<String> row(SpeedUp twin) {
    Interval ratio = twin.ratio().interval();
    return List.of(
        twin.subject().label(),
        Text.count(twin.subject().forks().size()),
        ratio.text(),
        holdsOne(ratio) ? "yes" : "no");
  }

  private static boolean holdsOne(Interval ratio) {
    return ratio.low() <= 1 && 1 <= ratio.high();
  }
}
