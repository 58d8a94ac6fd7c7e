package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.batch.Variants;
import io.tidemark.jmh.run.BenchRequest;
import io.tidemark.jmh.run.BenchRun;
import io.tidemark.jmh.run.Profile;
import io.tidemark.jmh.run.Recording;
import io.tidemark.reports.bench.Report;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.strategies.plugin.Plugins;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures the strategies and writes a report. */
@Command(
    name = "bench",
    description = "Measures the strategies and writes a report.",
    sortOptions = false)
final class BenchCommand implements Callable<Integer> {
  private static final String CHECKPOINT = "unfinished-run.json";

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Option(
      names = "--profile",
      paramLabel = "P",
      description = "smoke, quick (the default), full or flame.")
  private Profile profile = Profile.QUICK;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      defaultValue = "tidemark-report", // As text, so that PathConverter sees it.
      description = "Where to write (default: tidemark-report).")
  private Path out = Path.of("");

  @Option(
      names = "--strategies",
      split = ",",
      paramLabel = "NAME",
      description = "Only these subjects, such as exact,per-record,flink.")
  private List<String> strategies = new ArrayList<>();

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "Only the cost of a batch, at these batch sizes.")
  private List<Integer> sizes = new ArrayList<>();

  @Option(
      names = "--rates",
      split = ",",
      paramLabel = "R",
      description = "Only the cost of a batch, at these late rates, such as 0,0.01.")
  private List<Double> rates = new ArrayList<>();

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = WorkloadOptions.Names.class,
      description = "Only the cost of a batch, on these of ${COMPLETION-CANDIDATES}.")
  private List<String> workloads = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Of the streams of batches (default: 1).")
  private long seed = 1;

  @Option(
      names = "--sample-every",
      paramLabel = "N",
      description = "sampled judges every n-th record (default: 10).")
  private int sampleEvery = Variants.USUAL.sampleEvery();

  @Option(names = "--epoch", paramLabel = "D", description = "That of epoch (default: 10ms).")
  private Duration epoch = Duration.ofMillis(Variants.USUAL.epochMillis());

  @Option(
      names = "--threshold",
      paramLabel = "D",
      description = "That of conditional (default: 50ms).")
  private Duration threshold = Duration.ofMillis(Variants.USUAL.thresholdMillis());

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "JVMs for each cell (default: 5, and up to 30 as time allows; smoke: 2).")
  private @Nullable Integer forks;

  @Option(names = "--flame", description = "Adds CPU and allocation flame graphs.")
  private boolean flame;

  @Option(
      names = "--resume",
      description = "Continues an interrupted run, given the same options and folder.")
  private boolean resume;

  @Option(
      names = "--stress",
      paramLabel = "FILE",
      description = "A JCStress summary to show in the report, if the file exists.")
  private @Nullable Path stress;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "Measures on this recording, or kafka://HOST:PORT/TOPIC, in place of generated streams.")
  private @Nullable String trace;

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      description = "The bound for --trace (default: 60s).")
  private @Nullable Duration maxLateness;

  @Option(
      names = "--min-advance",
      paramLabel = "D",
      description =
          "For --trace: the watermark takes only steps greater than this (default: 100ms).")
  private @Nullable Duration minAdvance;

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Mixin private TraceOptions traceOptions = new TraceOptions();

  @Override
  public Integer call() throws IOException {
    Path checkpoint = out.resolve(CHECKPOINT);
    // Held back, so that a failure to publish prints no result.
    StringWriter summary = new StringWriter();
    try (Output output = new Output()) {
      Plugins plugins = pluginOptions.load();
      pluginOptions.protectIn(output);
      if (stress != null) {
        output.protect(stress, "the file of --stress");
      }
      List<? extends Source> sources =
          trace == null ? List.of() : traceOptions.sources(List.of(trace), output);
      Path folder = output.folder(out, Report.KIND, ResultFiles.NAME);
      BenchRequest request =
          new BenchRequest(
              profile,
              strategies,
              sizes,
              rates,
              workloads,
              seed,
              new Variants(sampleEvery, epoch.toMillis(), threshold.toMillis()),
              Objects.requireNonNullElse(forks, profile.forks()),
              forks == null,
              flame,
              recording(sources),
              stress,
              plugins,
              Provenance.version(),
              Provenance.command(spec));

      if (!resume && Files.exists(checkpoint)) {
        note(
            "Starting anew. To continue the unfinished run in " + out + ", stop and add --resume.");
      }
      new BenchRun(request, this::note).measure(folder, checkpoint, resume);
      Report.write(ResultFiles.read(folder), folder, new PrintWriter(summary));
      output.publish();
      Files.deleteIfExists(checkpoint);
    }
    spec.commandLine().getOut().print(summary);
    spec.commandLine().getOut().flush();
    note("Wrote " + out.resolve("index.html"));
    return Tidemark.DONE;
  }

  private @Nullable Recording recording(List<? extends Source> sources) throws IOException {
    ReadOptions options = traceOptions.readOptions();
    if (sources.isEmpty()) {
      traceOptions.requireNoTopicOptions();
      require(
          maxLateness == null && minAdvance == null && options.equals(ReadOptions.defaults()),
          "--max-lateness, --min-advance and the options for reading a file need --trace FILE");
      return null;
    }
    PrintWriter err = spec.commandLine().getErr();

    try (Trace read = traceOptions.read(sources, options, Recording::requireRoomFor, err)) {
      Recording recording =
          Recording.of(
              Provenance.of(read, sources),
              read,
              read.partitionNames(),
              Objects.requireNonNullElse(maxLateness, WatermarkConfig.defaults().maxLateness()),
              Objects.requireNonNullElse(minAdvance, WatermarkConfig.defaults().minAdvance()));
      traceOptions.printNotes(read.notes(), err);
      return recording;
    }
  }

  private void note(String line) {
    spec.commandLine().getErr().println(Text.oneLine(line));
  }
}
