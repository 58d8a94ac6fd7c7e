package io.tidemark.reports.trace;

import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TracePage.Section;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Bound;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the advise command says. {@code maxLate} is the share that was asked for, where 1 is all.
 */
public record AdviceReport(TraceSource source, BigDecimal maxLate, Advice advice)
    implements TraceReport {

  @Override
  public void print(PrintWriter out) {
    answer().forEach(out::println);
    out.println();
    bounds().print(out);
    for (String setting : settings()) {
      out.println();
      out.println(setting);
    }
  }

  @Override
  public String json() {
    return AdviceJson.of(source, maxLate, advice, warnings());
  }

  @Override
  public List<String> warnings() {
    return TraceWarnings.of(
        source, advice.records(), advice.untimed(), advice.outOfOrder(), advice.farFuture());
  }

  @Override
  public void save(Path folder) throws IOException {
    List<Section> sections =
        List.of(
            new Section(
                "The setting",
                "With a greater minAdvance, or Flink's periodic watermarks, the watermark trails"
                    + " further, so no more records are late than shown here.",
                settings(),
                List.of(),
                List.of()),
            new Section(
                "What other bounds would do",
                "A greater bound makes fewer records late, and delays every result by as much.",
                List.of(),
                CurveChart.draw(advice, maxLate.doubleValue()).stream().toList(),
                List.of(bounds())));
    int partitions = source.partitionNames().size();
    String subtitle =
        "minAdvance 0, "
            + (partitions < 2 ? "one partition" : Text.count(partitions) + " partitions");
    new TracePage(
            "Advice for " + source.name(), subtitle, answer(), warnings(), sections, source.notes())
        .save(folder, "advice.json", json());
  }

  private List<String> answer() {
    Advice.Holdout holdout = advice.holdout();
    String target = maxLate.movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    return List.of(
        "Set maxLateness to %s.".formatted(Spans.both(advice.bound().maxLatenessMillis())),
        "That is the least bound with at most %s late: %s of %s records. Without a time: %s."
            .formatted(
                target,
                Spans.part(advice.bound().late(), advice.records()),
                Text.count(advice.records()),
                Text.count(advice.untimed())),
        "Fitted on the first half alone it is %s, which makes %s of the second half late: %s."
            .formatted(
                Spans.both(holdout.maxLatenessMillis()),
                Spans.part(holdout.late(), holdout.records()),
                holdout.holds() ? "it holds" : "over the target, so leave a margin"));
  }

  private List<String> settings() {
    long millis = advice.bound().maxLatenessMillis();
    String duration = "Duration.ofMillis(" + millis + (millis > Integer.MAX_VALUE ? "L)" : ")");
    return List.of(
        "// Tidemark\nWatermarkConfig.defaults().withMaxLateness("
            + duration
            + ").withMinAdvance(Duration.ZERO)",
        "// Flink\nWatermarkStrategy.forBoundedOutOfOrderness(" + duration + ")");
  }

  private Table bounds() {
    return new Table(
        "bounds",
        "Late records by bound",
        List.of("maxLateness", "late", "share", "note"),
        Stream.concat(advice.roundBounds().stream(), Stream.of(advice.bound()))
            .distinct()
            .sorted(Comparator.comparingLong(Bound::maxLatenessMillis))
            .map(this::row)
            .toList());
  }

  private List<String> row(Bound bound) {
    return List.of(
        Spans.exact(bound.maxLatenessMillis()),
        Text.count(bound.late()),
        Spans.share(bound.late(), advice.records()),
        bound.equals(advice.bound()) ? "advised" : bound.late() == 0 ? "greatest disorder" : "");
  }
}
