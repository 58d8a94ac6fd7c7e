package io.tidemark.reports.cli;

import io.tidemark.core.text.Text;
import io.tidemark.reports.compare.Comparison;
import io.tidemark.reports.compare.Reference;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The regression gate. */
@Command(
    name = "compare",
    description =
        "Compares two runs. Exits with 1 on a slowdown over the threshold, a missing result, new"
            + " allocation or a loss of fidelity.")
final class CompareCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "BASE", description = "A result folder, or JMH's JSON.")
  private Path base = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The run to judge.")
  private Path now = Path.of("");

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The slowdown that is tolerated (default: 5%%).")
  private String threshold = "5%";

  @Option(
      names = "--relative",
      description = "Compare ratios to the references and peers, so that a slower machine cancels.")
  private boolean relative;

  @Option(
      names = "--reference",
      paramLabel = "NAME",
      description = "Compare ratios to this benchmark method, parameter value or PARAM=VALUE.")
  private String reference = "";

  @Option(names = "--markdown", description = "Print Markdown, as for a pull request.")
  private boolean markdown;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(names = "--strict", description = "Also fail on whatever is undecided.")
  private boolean strict;

  @Override
  public Integer call() throws IOException {
    Failures.require(!(json && markdown), "give --json or --markdown, not both");
    double tolerated = tolerated();
    Optional<Reference> divisor =
        Optional.of(new Reference(reference)).filter(r -> relative || !reference.isEmpty());
    Comparison comparison =
        new Comparison(ResultFiles.read(base), ResultFiles.read(now), tolerated, divisor, strict);

    for (String warning : comparison.warnings()) {
      spec.commandLine().getErr().println("warning: " + Text.oneLine(warning));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(comparison.json());
    } else {
      print(comparison, divisor.isPresent(), out);
    }
    return comparison.failed() ? Tidemark.GATE_FAILED : Tidemark.DONE;
  }

  private void print(Comparison comparison, boolean ofRatios, PrintWriter out) {
    if (ofRatios) {
      out.println("Each change is that of the ratio to the reference, which is itself not judged.");
      out.println();
    }
    if (markdown) {
      out.print(comparison.table().markdown());
    } else {
      comparison.table().print(out);
    }
    out.println();
    for (String line : comparison.conclusions()) {
      out.println(markdown ? "- " + Table.markdownText(line) : Text.oneLine(line));
    }
  }

  /** The sign is required, because a bare 0.05 could mean 5% or 0.05%. */
  private double tolerated() {
    if (!threshold.matches("0|\\d{1,6}(\\.\\d{1,6})?%")) {
      throw new IllegalArgumentException(
          "--threshold must be a percentage such as 5%, not '" + threshold + "'");
    }
    return Double.parseDouble(threshold.replace("%", "")) / 100;
  }
}
