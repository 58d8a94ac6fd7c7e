package io.tidemark.flink.example;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.traces.source.EpochUnit;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/**
 * Runs {@link WindowedTrace} on the cluster that it is submitted to, or else on an embedded one.
 */
@Command(
    name = "tidemark-flink-example",
    description = "Runs a trace through Flink's windows, and checks the replay's prediction.",
    sortOptions = false)
public final class TraceJob implements Callable<Integer> {
  private static final int DISAGREEMENT = 1;
  private static final int BAD_INPUT = 2;

  private final StreamExecutionEnvironment env =
      StreamExecutionEnvironment.getExecutionEnvironment();
  private final boolean embedded = env instanceof LocalStreamEnvironment;

  @Option(names = "--window", paramLabel = "D", description = "The windows' size. Default: 1m.")
  private Duration window = Duration.ofMinutes(1);

  @Option(names = "--max-lateness", paramLabel = "D", description = "The bound. Default: 60s.")
  private Duration maxLateness = WatermarkConfig.defaults().maxLateness();

  @Option(names = "--min-advance", paramLabel = "D", description = "Default: 100ms.")
  private Duration minAdvance = WatermarkConfig.defaults().minAdvance();

  @Mixin private final TraceFile trace = new TraceFile();

  @SuppressWarnings("UnusedVariable") // Read by picocli.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private TraceJob() {}

  /** Ends with 0 if Flink and the replay agree, 1 if they do not, and 2 for bad usage or input. */
  public static void main(String[] args) {
    TraceJob job = new TraceJob();
    int code =
        new CommandLine(job)
            .setExpandAtFiles(false)
            .registerConverter(Duration.class, TraceJob::duration)
            .registerConverter(EpochUnit.class, EpochUnit::parse)
            .setParameterExceptionHandler((e, given) -> refuse(e))
            .execute(args);
    if (job.embedded) {
      System.exit(code);
    } else if (code != 0) { // The JVM is Flink's, and not ours to end.
      throw new IllegalStateException("the example ended with code " + code);
    }
  }

  @Override
  public Integer call() throws Exception {
    long[] times;
    BitSet predicted;
    try {
      // The guard would let the day on which it runs into the result.
      WatermarkConfig config =
          WatermarkConfig.defaults()
              .withMaxLateness(maxLateness)
              .withMinAdvance(minAdvance)
              .withoutMaxFutureSkew();
      FixedWindows windows = FixedWindows.tumbling(window.toMillis());
      times = trace.readTimes(System.err::println);
      predicted = WindowedTrace.predictLateRows(times, config, windows);
      WindowedTrace.addTo(env, times, config, window);
    } catch (IOException | IllegalArgumentException e) {
      return refuse(e);
    }

    JobExecutionResult result = embedded ? runEmbedded() : env.execute("Tidemark example");
    BitSet late = WindowedTrace.lateRows(result);
    boolean agree = late.equals(predicted);
    System.out.println("records         " + times.length);
    System.out.println("windows closed  " + WindowedTrace.windows(result));
    System.out.println("late in Flink   " + late.cardinality());
    System.out.println("predicted       " + predicted.cardinality());
    System.out.println("same records    " + (agree ? "yes" : "no"));
    return agree ? 0 : DISAGREEMENT;
  }

  private JobExecutionResult runEmbedded() throws Exception {
    MiniCluster cluster = Loopback.cluster(new Configuration(), 1);
    try {
      cluster.start();
      return cluster.executeJobBlocking(env.getStreamGraph().getJobGraph());
    } finally {
      cluster.close();
    }
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException refusal) {
      throw new TypeConversionException(refusal.getMessage());
    }
  }

  private static int refuse(Exception cause) {
    System.err.println("error: " + cause.getMessage());
    return BAD_INPUT;
  }
}
