package io.tidemark.reports.cli;

import io.tidemark.core.StrategyProvider;
import io.tidemark.strategies.plugin.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The option that adds a user's strategies to a command. */
final class PluginOptions {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Adds the strategies of this jar's StrategyProviders. May be repeated.")
  private List<Path> jars = new ArrayList<>();

  /** Loads the jars anew, so call it once. */
  Plugins load() {
    return Plugins.load(jars);
  }

  /** The same, with those classes of the jars that are named. */
  Plugins load(List<String> classes, Function<Class<?>, Optional<StrategyProvider>> adapter) {
    return Plugins.load(jars, classes, adapter);
  }

  /** Keeps the command's outputs off the jars. */
  void protectIn(Output output) {
    jars.forEach(jar -> output.protect(jar, "a jar of --plugin"));
  }
}
