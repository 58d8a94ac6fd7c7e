package io.tidemark.reports.cli;

import io.tidemark.workloads.trace.EpochUnit;
import io.tidemark.workloads.trace.ReadOptions;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a trace. */
final class TraceOptions {
  @Option(
      names = "--time-column",
      paramLabel = "C",
      description =
          "The event time: a name, a dotted path with * for each element, a number from 1, or DATE+CLOCK. Found if only one column can be it.")
  private @Nullable String timeColumn;

  @Option(names = "--arrival-column", paramLabel = "C", description = "When each record arrived.")
  private @Nullable String arrivalColumn;

  @Option(
      names = "--partition-column",
      paramLabel = "C",
      description = "Gives each value of this column a watermark of its own.")
  private @Nullable String partitionColumn;

  @Option(
      names = "--time-unit",
      paramLabel = "U",
      description =
          "s, ms, us or ns, for times that are numbers. Found from their size by default.")
  private @Nullable String timeUnit;

  @Option(
      names = "--time-format",
      paramLabel = "F",
      description = "A Java pattern such as \"dd/MM/yyyy HH:mm:ss\", or just dmy, mdy or ymd.")
  private @Nullable String timeFormat;

  @Option(
      names = "--zone",
      paramLabel = "Z",
      description =
          "The zone of times that name none, such as Europe/Berlin or +02:00. Default: UTC.")
  private @Nullable String zone;

  @Option(names = "--skip-bad-rows", description = "Counts unreadable rows instead of stopping.")
  private boolean skipBadRows;

  ReadOptions readOptions() {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        unit(),
        timeFormat,
        zoneId(),
        skipBadRows,
        null);
  }

  private @Nullable EpochUnit unit() {
    try {
      return timeUnit == null ? null : EpochUnit.parse(timeUnit);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--time-unit " + e.getMessage(), e);
    }
  }

  private @Nullable ZoneId zoneId() {
    try {
      return zone == null ? null : ZoneId.of(zone.equalsIgnoreCase("utc") ? "UTC" : zone);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "--zone '" + zone + "' is no zone; write a region such as Europe/Berlin, or +02:00", e);
    }
  }
}
