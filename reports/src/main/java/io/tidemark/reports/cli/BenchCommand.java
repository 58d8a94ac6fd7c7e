package io.tidemark.reports.cli;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.run.BenchRequest;
import io.tidemark.jmh.run.BenchRun;
import io.tidemark.jmh.run.Profile;
import io.tidemark.jmh.run.Recording;
import io.tidemark.reports.output.FilesInUse;
import io.tidemark.reports.output.OutputFolder;
import io.tidemark.reports.page.Report;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.strategies.plugin.Plugins;
import io.tidemark.workloads.trace.ReadOptions;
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
      converter = Location.Converter.class,
      description =
          "Measures on this recording, or kafka://HOST:PORT/TOPIC, in place of generated streams.")
  private @Nullable Location trace;

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "The bound for --trace (default: 60s).")
  private @Nullable Duration maxLateness;

  @Option(
      names = "--min-advance",
      paramLabel = "D",
      converter = DurationConverter.class,
      description =
          "For --trace: the watermark takes only steps greater than this (default: 100ms).")
  private @Nullable Duration minAdvance;

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Mixin private TraceOptions traceOptions = new TraceOptions();

  @Mixin private KafkaOptions kafka = new KafkaOptions();

  @Override
  public Integer call() throws IOException {
    Plugins plugins = pluginOptions.load();
    FilesInUse inUse = new FilesInUse();
    pluginOptions.addTo(inUse);
    if (stress != null) {
      inUse.add(stress, "the file of --stress");
    }
    Input input = trace == null ? null : Input.of(List.of(trace), kafka, inUse);
    requireOwnFilesFree(inUse);
    BenchRequest request =
        new BenchRequest(
            profile,
            strategies,
            sizes,
            rates,
            Objects.requireNonNullElse(forks, profile.forks()),
            forks == null,
            flame,
            recording(input),
            stress,
            plugins);
    requireOwnFilesFree(inUse); // A piped trace is known only now that it has been read.
    Path checkpoint = out.resolve(CHECKPOINT);
    // Held back, so that a failure to publish prints no result.
    StringWriter summary = new StringWriter();
    try (OutputFolder folder = OutputFolder.stage(out, Report.KIND, inUse)) {
      if (!resume && Files.exists(checkpoint)) {
        note(
            "Starting anew. To continue the unfinished run in " + out + ", stop and add --resume.");
      }
      new BenchRun(request, this::note).measure(folder.staging(), checkpoint, resume);
      Report.write(folder.staging(), new PrintWriter(summary));
      folder.publish();
      Files.deleteIfExists(checkpoint);
    }
    spec.commandLine().getOut().print(summary);
    spec.commandLine().getOut().flush();
    note("Wrote " + out.resolve("index.html"));
    return Tidemark.DONE;
  }

  /** The checkpoint is not staged, and a clash with the results must not wait until the end. */
  private void requireOwnFilesFree(FilesInUse inUse) throws IOException {
    for (String name : List.of(ResultFiles.NAME, CHECKPOINT, CHECKPOINT + ".tmp")) {
      inUse.requireReplaceable(out.resolve(name));
    }
  }

  private @Nullable Recording recording(@Nullable Input input) throws IOException {
    ReadOptions options = traceOptions.readOptions();
    if (input == null) {
      kafka.requireAbsent();
      if (maxLateness != null || minAdvance != null || !options.equals(ReadOptions.defaults())) {
        throw new IllegalArgumentException(
            "--max-lateness, --min-advance and the options for reading a file need --trace FILE");
      }
      return null;
    }
    TraceScan scan = new TraceScan(spec.commandLine().getErr());
    Recording.Builder records = new Recording.Builder();
    TraceSource source = scan.read(input, input.complete(options), records::add);
    Recording recording =
        records.build(
            source.name(),
            source.partitionNames(),
            Objects.requireNonNullElse(maxLateness, WatermarkConfig.defaults().maxLateness()),
            Objects.requireNonNullElse(minAdvance, WatermarkConfig.defaults().minAdvance()));
    scan.printNotes();
    return recording;
  }

  private void note(String line) {
    spec.commandLine().getErr().println(Text.oneLine(line));
  }
}
