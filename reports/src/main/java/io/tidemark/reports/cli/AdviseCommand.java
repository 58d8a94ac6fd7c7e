package io.tidemark.reports.cli;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Advisor;
import io.tidemark.reports.trace.AdviceReport;
import io.tidemark.reports.trace.TraceReport;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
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
final class AdviseCommand extends TraceCommand {
  @Option(
      names = "--max-late",
      paramLabel = "SHARE",
      required = true,
      converter = ShareConverter.class,
      description =
          "The share of records that may miss a window or, without windows, be late: 1%% or 0.01.")
  private BigDecimal maxLate = BigDecimal.ZERO;

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      description = "The bound that you use today, to be shown beside the advice.")
  private @Nullable Duration today;

  @Override
  TraceReport analyse(ReadOptions options, Output output) throws IOException {
    Job job = engineOptions.oneJob(windowOptions.windows());
    OptionalLong inUse = today == null ? OptionalLong.empty() : OptionalLong.of(today.toMillis());
    try (RecordList dropped = list("--dropped-out", droppedOut, BlockOutcome::isDropped, output);
        Trace trace = read(options)) {
      Advice advice = Advisor.advise(trace, job, maxLate, inUse.stream().toArray());
      if (droppedOut != null) {
        Simulation.run(advice.records(trace), advice.answer().job(), dropped);
      }
      return new AdviceReport(trace, advice, inUse);
    }
  }
}
