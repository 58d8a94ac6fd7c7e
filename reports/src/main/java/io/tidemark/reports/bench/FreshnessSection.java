package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.trace.FreshnessChart;
import io.tidemark.reports.trace.FreshnessWords;

/** What a bound that tunes itself gains on streams whose delays drift. */
final class FreshnessSection {
  private FreshnessSection() {}

  static Section of(Results results) {
    Section section = new Section("late-against-lag", "Late records against watermark lag");
    for (StreamFreshness entry : results.lateAgainstLag()) {
      String name = "late-against-lag-" + Text.fileName(entry.workload());
      String title = "Late against lag: " + entry.workload();
      section
          .show(FreshnessChart.draw(name, title, entry.figures(), Plots.styles(results)))
          .show(FreshnessWords.table(name, title, entry.figures()));
    }
    return section.introduce(
        "An adaptive strategy is given a share of late records in place of a bound, so it is"
            + " measured by how fresh a watermark it gets for that share. "
            + FreshnessWords.TERMS);
  }
}
