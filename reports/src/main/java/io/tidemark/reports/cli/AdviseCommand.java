package io.tidemark.reports.cli;

import io.tidemark.reports.trace.TraceReport;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.workloads.advise.Advisor;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.RecordListener;
import io.tidemark.workloads.replay.RecordOrder;
import io.tidemark.workloads.replay.StoredTrace;
import io.tidemark.workloads.trace.ReadOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

  @Mixin private WindowOptions windowOptions = new WindowOptions();
  @Mixin private EngineOptions engineOptions = new EngineOptions();
  @Mixin private OrderOption orderOption = new OrderOption();

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "The bound that you use today, to be shown beside the advice.")
  private @Nullable Duration today;

  @Option(
      names = "--dropped-out",
      paramLabel = "CSV",
      description = "Writes the line number and time of each record dropped at the bound here.")
  private @Nullable Path droppedOut;

  @Override
  TraceReport analyse(TraceScan scan, Input input, RecordLists lists) throws IOException {
    ReadOptions options =
        input.complete(trace.readOptions().withKeyColumn(windowOptions.keyColumn()));
    RecordOrder order = orderOption.of(input, options);
    EngineSettings job = engineOptions.oneJob(windowOptions.windows());
    if (droppedOut != null && job == null) {
      throw new IllegalArgumentException("--dropped-out needs --window or --session-gap");
    }
    RecordListener dropped = droppedOut == null ? null : lists.open("--dropped-out", droppedOut);
    scan.setLateShare(maxLate);
    boolean piped = input.isPiped();
    try (Advisor advisor = new Advisor();
        StoredTrace stored = new StoredTrace(order)) {
      TraceSource source =
          scan.relay(
              input,
              options,
              stored::expectPartitions,
              (partition, time, arrival, key, line) -> {
                advisor.add(partition, time);
                stored.add(partition, time, arrival, key, line);
                if (piped) {
                  lists.sawPiped(time);
                }
              });
      return new Question(maxLate, job, today, dropped)
          .answer(source.given(Stream.ofNullable(job).toList(), order), advisor, stored);
    }
  }
}
