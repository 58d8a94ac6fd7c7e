package io.tidemark.jcstress.gate;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The command that {@code mvn verify} runs. It exits with 0 if the run passed or a single core left
 * it unchecked, with 1 if it failed, and with 2 on bad usage.
 */
public final class Gate {
  private Gate() {}

  /** Takes {@code short|long SUMMARY_FILE [FILTER]}. */
  public static void main(String[] args) throws IOException {
    System.exit(run(args, Runtime.getRuntime().availableProcessors(), Harness::run, System.out));
  }

  static int run(String[] args, int cores, Run.Sampler sampler, PrintStream out)
      throws IOException {
    if (args.length < 2 || args.length > 3) {
      return refuse("usage: Gate short|long SUMMARY_FILE [FILTER]");
    }
    Path file = Path.of(args[1]);
    // First of all, so that a run that is refused or killed leaves no earlier summary behind.
    Files.deleteIfExists(file);
    Pattern filter;
    try {
      filter = Pattern.compile(args.length == 3 ? args[2] : "");
    } catch (PatternSyntaxException e) {
      return refuse(
          "the filter '" + e.getPattern() + "' is no regular expression: " + e.getDescription());
    }
    if (!args[0].matches("short|long")) {
      return refuse("unknown mode '" + args[0] + "'; choose short or long");
    }
    Mode mode = Mode.valueOf(args[0].toUpperCase(Locale.ROOT));
    Summary summary =
        new Run(mode, Check.plan(), cores, sampler, InstantSource.system()).execute(filter);
    summary.write(file);
    print(summary, out);
    out.println("Summary: " + file);
    return summary.status() == Summary.Status.FAILED ? 1 : 0;
  }

  private static void print(Summary summary, PrintStream out) {
    out.printf(
        "%nStress gate (%s): %s. %d of %d tests passed, in %,d samples.%n",
        summary.mode(),
        summary.status(),
        summary.tests().stream().filter(Summary.Test::passed).count(),
        Check.plan().size(),
        summary.tests().stream().mapToLong(Summary.Test::samples).sum());
    summary.problems().forEach(problem -> out.println("  " + problem));
  }

  private static int refuse(String why) {
    System.err.println(why);
    return 2;
  }
}
