package io.tidemark.reports.trace;

import io.tidemark.reports.snippet.AdvisedJob;
import io.tidemark.reports.snippet.Snippet;
import io.tidemark.reports.snippet.Snippets;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.diagnose.Cause;
import io.tidemark.workloads.diagnose.Suspects;
import io.tidemark.workloads.trace.TraceColumns;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the advise command says.
 *
 * @param maxLate the share that was asked for, where 1 is all
 * @param advice for late records, whatever the windows
 * @param fit for the job's windows, if it has any
 * @param remedy takes the place of those two in the headline, the tables and the snippets
 */
public record AdviceReport(
    TraceSource source, BigDecimal maxLate, Advice advice, Fit fit, Optional<Remedy> remedy)
    implements TraceReport {

  @Override
  public void print(PrintWriter out) {
    AdviceReport shown = recommended();
    CauseViews.print(out, source);
    answer().forEach(out::println);
    out.println();
    shown.trust().lines().forEach(out::println);
    print(shown.tables().bounds(), out);
    shown.tables().idleTimeouts().ifPresent(table -> print(table, out));
    for (Snippet snippet : snippets()) {
      out.println();
      out.println(snippet.text());
    }
  }

  private static void print(Table table, PrintWriter out) {
    out.println();
    out.println(table.title() + ":");
    table.print(out);
  }

  @Override
  public List<Cause> causes() {
    return source.diagnosis().causes();
  }

  @Override
  public String json() {
    return AdviceJson.of(this);
  }

  @Override
  public List<String> warnings() {
    List<String> warnings =
        new ArrayList<>(
            TraceWarnings.of(source, advice.records(), advice.untimed(), advice.outOfOrder()));
    Fit clockOwner = Remedy.guardedFit(remedy).orElse(fit);
    ClockWords.standstill(source, clockOwner.outcomes()).ifPresent(warnings::add);
    return warnings;
  }

  @Override
  public void save(Path folder) throws IOException {
    new TracePage(
            "Advice for " + source.name(),
            describe(),
            answer(),
            warnings(),
            new AdviceSections(recommended(), snippets()).all(),
            source.notes(),
            causes())
        .save(folder, "advice.json", json());
  }

  /** The report on the setting of the headline. */
  AdviceReport recommended() {
    return remedy
        .map(r -> new AdviceReport(source, maxLate, r.advice(), r.fit(), Optional.empty()))
        .orElse(this);
  }

  long recordsSetAside() {
    return recommended().advice.untimed() - advice.untimed();
  }

  List<Snippet> snippets() {
    TraceColumns columns = source.columns();
    Fit shown = recommended().fit;
    return columns == null || !shown.meetsTarget()
        ? List.of()
        : Snippets.of(
            new AdvisedJob(
                shown.engine().map(EngineAdvice::job).orElse(null),
                shown.millis(),
                columns,
                source.partitionNames(),
                remedy.flatMap(Remedy::setAside).map(Suspects::guards).orElse(List.of())));
  }

  AdviceTables tables() {
    return new AdviceTables(advice, fit);
  }

  TrustWords trust() {
    return new TrustWords(fit, maxLate, advice.records());
  }

  private String describe() {
    int partitions = source.partitionNames().size();
    return fit.engine().map(engine -> EngineWords.job(engine.job()) + ", ").orElse("minAdvance 0, ")
        + (partitions < 2 ? "one partition" : Text.count(partitions) + " partitions");
  }

  private List<String> answer() {
    return new AdviceWords(this).lines();
  }
}
