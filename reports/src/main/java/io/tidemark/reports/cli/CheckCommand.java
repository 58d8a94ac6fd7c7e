package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.CheckReport;
import io.tidemark.conformance.CheckResult;
import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.EngineCheck;
import io.tidemark.conformance.Search;
import io.tidemark.conformance.ShutdownHook;
import io.tidemark.conformance.StrategyCheck;
import io.tidemark.conformance.Vectors;
import io.tidemark.conformance.Watchdog;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.Plugins;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The conformance gate. */
@Command(
    name = "check",
    showEndOfOptionsDelimiterInUsageHelp = true,
    description =
        "Checks a strategy, or an engine in any language, against the rules. Exits with 1 and"
            + " prints a smallest case if one is broken.")
final class CheckCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description = "A plug-in's or a built-in strategy (default: every one of --plugin).")
  private @Nullable String strategy;

  @Option(
      names = "--rule",
      paramLabel = "NAME|invariants",
      description =
          "Expect the answers of that built-in strategy, such as batch-max or epoch, or only the"
              + " invariants (default: per-record, or invariants for an approximate strategy).")
  private @Nullable String rule;

  @Option(names = "--approximate", description = "For a strategy, the same as --rule invariants.")
  private boolean approximate;

  @Option(names = "--time-units", description = "Fail a strategy that knows only milliseconds.")
  private boolean everyUnit;

  @Option(names = "--seed", paramLabel = "N", description = "Of the random cases (default: 1).")
  private long seed = 1;

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "Random cases in each part, after the vectors (default: 500).")
  private int cases = 500;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "For each call or request, the first one too (default: 10s).")
  private Duration timeout = Duration.ofSeconds(10);

  @Option(
      names = "--shrink-time",
      paramLabel = "DURATION",
      description = "For making a failing case smaller (default: 20s).")
  private Duration shrinkTime = Duration.ofSeconds(20);

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(
      names = "--vectors",
      paramLabel = "strategies|merges",
      description = "Only print that file of conformance vectors.")
  private @Nullable Vectors vectors;

  @Parameters(
      paramLabel = "COMMAND",
      description = "After --: an engine that speaks the protocol on its stdin and stdout.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() {
    requireOneSubject();
    PrintWriter out = spec.commandLine().getOut();
    if (vectors != null) {
      out.print(vectors.text());
      return Tidemark.DONE;
    }
    Search search = new Search(seed, cases, timeout, shrinkTime);
    List<CheckResult> results =
        command.isEmpty()
            ? checkStrategies(search)
            : List.of(
                EngineCheck.run(Provenance.forAShell(command), command, heldTo(false), search));
    if (json) {
      out.println(CheckReport.json(search, results, asTyped()));
    } else {
      results.forEach(result -> CheckReport.print(out, result, asTyped()));
    }
    return results.stream().allMatch(CheckResult::passed) ? Tidemark.DONE : Tidemark.GATE_FAILED;
  }

  private void requireOneSubject() {
    boolean strategies = strategy != null || !jars().isEmpty();
    require(
        Stream.of(strategies, !command.isEmpty(), vectors != null).filter(it -> it).count() == 1,
        "give one thing to check: --plugin JAR or --strategy NAME, or else -- COMMAND; or ask for"
            + " --vectors alone");
    require(
        command.isEmpty() || spec.commandLine().getParseResult().originalArgs().contains("--"),
        "put -- before the command to check, or --plugin before a jar");
    require(
        strategies || !(approximate || everyUnit),
        "--approximate and --time-units are only for --plugin and --strategy");
    require(cases >= 0, "--cases must be 0 or more, not " + cases);
    require(!timeout.isZero(), "--timeout must be above 0");
    require(rule == null || !approximate, "give --rule or --approximate, not both");
    require(
        rule == null || rule.equals(CheckResult.INVARIANTS) || Strategies.names().contains(rule),
        "unknown rule '"
            + rule
            + "'; choose from invariants, "
            + String.join(", ", Strategies.names()));
  }

  private String heldTo(boolean knownAsApproximate) {
    if (rule == null) {
      return approximate || knownAsApproximate ? CheckResult.INVARIANTS : Strategies.PER_RECORD;
    }
    return rule.equals(Strategies.EXACT) ? Strategies.PER_RECORD : rule;
  }

  @SuppressWarnings("try") // The alarm works by being open.
  private List<CheckResult> checkStrategies(Search search) {
    try (ShutdownHook alarm =
            ShutdownHook.failingOnExit(spec.commandLine().getErr(), Tidemark.GATE_FAILED);
        Watchdog watchdog = new Watchdog(timeout)) {
      Plugins plugins = watchdog.call(pluginOptions::load);
      List<String> names = strategy == null ? plugins.names() : List.of(strategy);
      return names.stream().map(name -> checkOf(name, plugins, search).run(everyUnit)).toList();
    } catch (Breach hang) {
      List<Part> parts = List.of(Part.failed("loading", hang));
      return List.of(
          new CheckResult(
              Provenance.forAShell(jars()), heldTo(false), parts, List.of(), List.of(), false));
    }
  }

  private StrategyCheck checkOf(String name, Plugins plugins, Search search) {
    Optional<Plugin> plugin = plugins.find(name);
    if (plugin.isPresent()) {
      return new StrategyCheck(
          name, plugin.get().unchecked(), heldTo(plugin.get().isApproximate()), search);
    }
    List<String> known =
        Stream.of(plugins.names(), Strategies.names(), Strategies.adaptiveNames())
            .flatMap(List::stream)
            .toList();
    require(
        known.contains(name),
        "unknown strategy '" + name + "'; choose from " + String.join(", ", known));
    boolean adaptive = Strategies.adaptiveNames().contains(name);
    return new StrategyCheck(name, Strategies.factory(name), heldTo(adaptive), search);
  }

  private List<String> jars() {
    return spec.findOption("--plugin").originalStringValues();
  }

  /** This command again, with its seed spelt out. */
  private String asTyped() {
    List<String> words = new ArrayList<>(List.of("java", "-jar", "tidemark.jar", "check"));
    List<String> given = spec.commandLine().getParseResult().originalArgs();
    if (spec.findOption("--seed").originalStringValues().isEmpty()) {
      words.addAll(List.of("--seed", Long.toString(seed)));
    }
    words.addAll(given.subList(given.indexOf("check") + 1, given.size()));
    return Provenance.forAShell(words);
  }
}
