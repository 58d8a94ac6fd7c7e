package io.tidemark.reports.cli;

import io.tidemark.reports.trace.AdviceReport;
import io.tidemark.reports.trace.TraceReport;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.workloads.advise.Advisor;
import java.io.IOException;
import java.math.BigDecimal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds the lateness bound that a recording needs. */
@Command(
    name = "advise",
    description =
        "Finds the least maxLateness that keeps a recording's late records within a share.",
    sortOptions = false)
final class AdviseCommand extends TraceCommand {
  @Option(
      names = "--max-late",
      paramLabel = "SHARE",
      required = true,
      converter = ShareConverter.class,
      description = "The share of records that may be late, such as 1%% or 0.01.")
  private BigDecimal maxLate = BigDecimal.ZERO;

  @Override
  TraceReport analyse(TraceScan scan, Input input, RecordLists lists) throws IOException {
    try (Advisor advisor = new Advisor()) {
      TraceSource source =
          scan.relay(
              input,
              input.complete(trace.readOptions()),
              (partition, time, arrival, key, line) -> advisor.add(partition, time, line));
      return new AdviceReport(source, maxLate, advisor.advise(maxLate));
    }
  }
}
