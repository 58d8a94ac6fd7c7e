package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Advisor;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.snippet.Snippets;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.trace.AdviceReport;
import io.tidemark.simulator.Observer;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds the lateness bound that a recording needs. */
@Command(
    name = "advise",
    description =
        "Finds the least bound that keeps a job's lost records, or a recording's late ones, within a share.",
    sortOptions = false)
final class AdviseCommand extends TraceCommand<AdviceReport> {
  @Option(
      names = "--max-late",
      paramLabel = "SHARE",
      required = true,
      converter = ShareConverter.class,
      description =
          "The share of timed records that may miss a window or, without windows, be late: 1%% or 0.01.")
  private BigDecimal maxLate = BigDecimal.ZERO;

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      description = "The bound that you use today, to be shown beside the advice.")
  private @Nullable Duration today;

  @Option(
      names = "--snippet",
      paramLabel = "TARGET",
      description =
          "Prints only the settings to paste, for flink-datastream, flink-sql, spark-java, pyspark, kafka-streams or tidemark. Exits with 1 if there is no advice.")
  private @Nullable String snippet;

  @Override
  AdviceReport analyse(ReadOptions options, Output output) throws IOException {
    Job job = engineOptions.oneJob(windowOptions.windows());
    List<String> targets = Snippets.keysFor(job);
    require(
        snippet == null || targets.contains(snippet),
        "--snippet "
            + Text.quote(String.valueOf(snippet))
            + " is not for this --engine and window; write "
            + String.join(" or ", targets));
    require(snippet == null || !json, "--json has every snippet; give it or --snippet");
    OptionalLong inUse = today == null ? OptionalLong.empty() : OptionalLong.of(today.toMillis());
    try (RecordList dropped = droppedList(List.of(job), output);
        Trace trace = read(options)) {
      Advice advice = Advisor.advise(trace, job, maxLate, inUse.stream().toArray());
      Optional<Job> live =
          advice.answer().flatMap(Setting::prediction).map(both -> both.live().job());
      Observer list = dropped.ofDropped(trace); // Without advice it has only its header.
      List<Table> losses =
          live.map(run -> findLosses(trace, advice.records(trace), run, list)).orElse(List.of());
      return new AdviceReport(trace, advice, inUse, losses);
    }
  }

  @Override
  int print(AdviceReport report, PrintWriter out) {
    if (snippet == null) {
      return super.print(report, out);
    }
    report.print(spec.commandLine().getErr());
    Optional<String> code = report.snippet(snippet);
    code.ifPresent(out::println);
    return code.isPresent() ? Tidemark.DONE : Tidemark.GATE_FAILED;
  }
}
