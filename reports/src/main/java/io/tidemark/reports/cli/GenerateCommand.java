package io.tidemark.reports.cli;

import io.tidemark.simulator.workload.EventStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Writes a workload as a file that any tool can read. */
@Command(
    name = "generate",
    description = "Writes a generated stream as CSV, in order of arrival.",
    sortOptions = false)
final class GenerateCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private WorkloadOptions workload = new WorkloadOptions();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "Gets the columns time and arrival, in epoch milliseconds.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    Failures.require(
        !out.toString().matches("-|(?i).*\\.(gz|zst|zip|parquet|avro|jsonl?)"),
        "generate writes a plain CSV file; name --out like stream.csv");
    try (Output output = new Output()) {
      Path file = output.file(out);
      EventStream stream = workload.generate(workload.seed);
      try (Writer csv = Files.newBufferedWriter(file)) {
        csv.write("time,arrival\n");
        for (int i = 0; i < stream.size(); i++) {
          csv.write(stream.times()[i] + "," + stream.arrivals()[i] + "\n");
        }
      }
      output.publish();
    }
    spec.commandLine()
        .getErr()
        .println("wrote " + out + "; read it with --time-column time --arrival-column arrival");
    return Tidemark.DONE;
  }
}
