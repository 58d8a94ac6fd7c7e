package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workloads;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a generated stream. */
final class WorkloadOptions {
  /** They are held in memory, to be sorted by arrival. */
  private static final int MOST_RECORDS = 20_000_000;

  @Option(
      names = "--workload",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  @Nullable String workload;

  @Option(
      names = "--records",
      paramLabel = "N",
      description = "Records in the workload. Default: 100000.")
  private int records = 100_000;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The same seed gives the same stream on every JVM. Default: 1.")
  long seed = 1;

  @Option(
      names = "--delayed",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description =
          "Holds this share of the records back on their way, such as 20%%, each for a time from --min-delay to --max-delay.")
  private @Nullable BigDecimal delayed;

  @Option(names = "--min-delay", paramLabel = "D", description = "Default: 0.")
  private @Nullable Duration minDelay;

  @Option(names = "--max-delay", paramLabel = "D", description = "Default: 2s.")
  private @Nullable Duration maxDelay;

  @Option(
      names = "--late-rate",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description =
          "Places exactly this share behind the default watermark, as bench does. Default: 0.")
  private BigDecimal lateRate = BigDecimal.ZERO;

  EventStream generate(long withSeed) {
    require(workload != null, "name a --workload: " + String.join(", ", new Names()));
    String label = Objects.requireNonNull(workload);
    require(
        records >= 1 && records <= MOST_RECORDS,
        "--records must be from 1 to " + Text.count(MOST_RECORDS) + ": " + records);
    require(
        lateRate.signum() == 0 || !Workloads.drifting().contains(label),
        label + " has no --late-rate, since its delays say what is late; add more with --delayed");
    require(
        delayed != null || (minDelay == null && maxDelay == null),
        "--min-delay and --max-delay need the share of the records, as in --delayed 20%");
    long least = minDelay == null ? 0 : minDelay.toMillis();
    long most = maxDelay == null ? 2000 : maxDelay.toMillis();
    require(
        least <= most,
        "--min-delay must not be above --max-delay, which is " + Durations.exact(most));
    EventStream stream =
        Workloads.generate(
            label, records, lateRate.doubleValue(), WatermarkConfig.defaults(), withSeed);
    return delayed == null ? stream : stream.delayed(delayed.doubleValue(), least, most, withSeed);
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Workloads.all().iterator();
    }
  }
}
