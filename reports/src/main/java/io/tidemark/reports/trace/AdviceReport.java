package io.tidemark.reports.trace;

import io.tidemark.reports.snippet.AdvisedJob;
import io.tidemark.reports.snippet.Snippet;
import io.tidemark.reports.snippet.Snippets;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.Trust;
import io.tidemark.workloads.trace.TraceColumns;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the advise command says.
 *
 * @param maxLate the share that was asked for, where 1 is all
 * @param advice for late records, whatever the windows
 * @param fit for the job's windows, if it has any
 */
public record AdviceReport(TraceSource source, BigDecimal maxLate, Advice advice, Fit fit)
    implements TraceReport {

  /** A report on late records that knows of no stretches. */
  public AdviceReport(TraceSource source, BigDecimal maxLate, Advice advice) {
    this(
        source,
        maxLate,
        advice,
        new Fit(
            advice.bound(),
            new Trust(advice.holdout(), List.of(), 0),
            Optional.empty(),
            Optional.empty()));
  }

  @Override
  public void print(PrintWriter out) {
    answer().forEach(out::println);
    out.println();
    trust().lines().forEach(out::println);
    out.println();
    if (fit.engine().isPresent()) {
      out.println(tables().bounds().title() + ":");
    }
    tables().bounds().print(out);
    for (Table idle : tables().idleTimeouts().stream().toList()) {
      out.println();
      out.println(idle.title() + ":");
      idle.print(out);
    }
    for (Snippet snippet : snippets()) {
      out.println();
      out.println(snippet.text());
    }
  }

  @Override
  public String json() {
    return AdviceJson.of(this);
  }

  @Override
  public List<String> warnings() {
    return TraceWarnings.of(
        source, advice.records(), advice.untimed(), advice.outOfOrder(), advice.farFuture());
  }

  @Override
  public void save(Path folder) throws IOException {
    new TracePage(
            "Advice for " + source.name(),
            describe(),
            answer(),
            warnings(),
            new AdviceSections(this).all(),
            source.notes())
        .save(folder, "advice.json", json());
  }

  List<Snippet> snippets() {
    TraceColumns columns = source.columns();
    return columns == null || !fit.meetsTarget()
        ? List.of()
        : Snippets.of(
            new AdvisedJob(
                fit.engine().map(EngineAdvice::job).orElse(null),
                fit.millis(),
                columns,
                source.partitionNames(),
                null));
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
