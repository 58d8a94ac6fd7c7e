package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.freshness.Freshness;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The part of a replay's report that weighs late records against watermark lag. */
record FreshnessReport(Freshness found, WatermarkConfig config) {
  private static final String TITLE = "Late records against watermark lag";

  List<String> answer() {
    List<String> lines = new ArrayList<>(FreshnessWords.sentences(found));
    if (!config.minAdvance().isZero()) {
      lines.add("The fixed bounds take every step; add --min-advance 0 to compare like with like.");
    }
    return lines;
  }

  void print(PrintWriter out) {
    out.println();
    answer().forEach(out::println);
    out.println();
    table().print(out);
  }

  Section section() {
    SeriesStyles styles =
        SeriesStyles.of(found.points().stream().map(Freshness.Point::name).toList());
    return new Section("freshness", TITLE)
        .say(FreshnessWords.TERMS)
        .show(FreshnessChart.draw("late-against-lag", TITLE, found, styles))
        .show(table());
  }

  void fill(ObjectNode json) {
    Freshness.Point adaptive = found.adaptive();
    json.putObject("adaptive")
        .put("late", adaptive.late())
        .put("meanLagMillis", adaptive.meanLagMillis())
        .put("withinTarget", adaptive.late() <= found.allowedLate());
    json.set("lateAgainstLag", TraceReport.MAPPER.valueToTree(found));
  }

  private Table table() {
    return FreshnessWords.table(
        "late-against-lag", "Each strategy and the best fixed bound", found);
  }
}
