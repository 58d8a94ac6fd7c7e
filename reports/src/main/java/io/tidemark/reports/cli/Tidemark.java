package io.tidemark.reports.cli;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.EpochUnit;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. Results go to stdout, progress and notes to stderr. */
@Command(
    name = "tidemark",
    description = "Measures what event-time watermark strategies cost and what they get wrong.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    exitCodeOnExecutionException = Tidemark.INTERNAL_ERROR,
    versionProvider = Tidemark.Version.class)
public final class Tidemark {
  static final int DONE = 0;
  static final int GATE_FAILED = 1;

  /** Also an output that cannot be written, and memory that runs out. */
  static final int BAD_INPUT = 2;

  /** A fault of ours. It has its own code so that no script takes it for a failed gate. */
  static final int INTERNAL_ERROR = 70;

  private static final List<Class<?>> COMMANDS =
      List.of(
          BenchCommand.class,
          ReportCommand.class,
          CompareCommand.class,
          ReplayCommand.class,
          AdviseCommand.class,
          TradeoffCommand.class,
          GenerateCommand.class,
          CheckCommand.class);

  private Tidemark() {}

  /** Runs a command and exits with its code. */
  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    // Made beforehand, since wording a failure takes memory too.
    byte[] lastWords = "tidemark: out of memory\n".getBytes(StandardCharsets.UTF_8);
    int code = INTERNAL_ERROR;
    try {
      // A plug-in's debugging output must not get into the results.
      System.setOut(System.err);
      PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
      code = run(new StandardOutput(), err, args);
    } catch (OutOfMemoryError e) {
      code = BAD_INPUT;
      System.err.write(lastWords, 0, lastWords.length);
    } finally {
      // Left to itself the JVM would end with 1, the code of a failed gate.
      System.exit(code);
    }
  }

  /** Runs a command in this JVM and returns its exit code. Any thread may call it. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      int code =
          commandLine(args)
              .setOut(out)
              .setErr(err)
              .registerConverter(Path.class, converter(PathConverter::convert))
              .registerConverter(Duration.class, converter(Durations::parse))
              .registerConverter(EpochUnit.class, converter(EpochUnit::parse))
              .registerConverter(ZoneId.class, converter(TraceOptions::zone))
              .registerConverter(Charset.class, converter(TraceOptions::charset))
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setParameterExceptionHandler((e, given) -> refuse(err, Failures.usage(e)))
              .setExecutionExceptionHandler((e, command, parsed) -> fail(err, e))
              .execute(args);
      Optional<String> lost = StandardOutput.failureOf(out);
      return lost.isPresent() && code <= GATE_FAILED ? refuse(err, lost.get()) : code;
    } catch (RuntimeException | Error e) {
      return fail(err, e);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Looking through all the commands' options would add a tenth of a second to each run. */
  private static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine line = new CommandLine(new Tidemark());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    return line;
  }

  /** Of any other exception, picocli shows the name and quotes the argument. */
  static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException refusal) {
        throw new CommandLine.TypeConversionException(refusal.getMessage());
      }
    };
  }

  private static int fail(PrintWriter err, Throwable e) {
    Optional<String> ofTheJvm = Failures.ofTheJvm(e);
    if (ofTheJvm.isPresent()) {
      return refuse(err, ofTheJvm.get());
    }
    if (e instanceof IllegalArgumentException
        || e instanceof IOException
        || e instanceof UncheckedIOException) {
      return refuse(err, Failures.cause(e));
    }
    e.printStackTrace(err);
    return INTERNAL_ERROR;
  }

  private static int refuse(PrintWriter err, String cause) {
    // It may quote an address that stood in the wrong place, with a password in it.
    err.println(
        "tidemark: " + Text.oneLine(cause).replaceAll("(?i)(kafka[\\w+]*:/+).*@", "$1...@"));
    return BAD_INPUT;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"tidemark " + Provenance.version()};
    }
  }
}
