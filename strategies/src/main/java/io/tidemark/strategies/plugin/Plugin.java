package io.tidemark.strategies.plugin;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.Parameter;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A provider whose name was accepted, and whose faults are worded. Safe from any thread. */
public final class Plugin implements StrategyProvider {
  private static final int LONGEST_NAME = 40;

  // Options and JMH split a list of names at commas, and treat quotes and backslashes specially.
  private static final Pattern USABLE_NAME =
      Pattern.compile("(?![- ])[\\p{L}\\p{M}\\p{N}\\p{P}\\p{S} &&[^,\"\\\\]]+(?<! )");

  /** What else stands beside the registered strategies in a chart or a table. */
  private static final List<String> OTHER_SUBJECTS =
      List.of(
          "flink",
          "jet",
          "floor",
          "fixed",
          "buffered",
          "tournament",
          "tidemark",
          "spark",
          "kafka-streams");

  private final StrategyProvider provider;
  private final String origin;
  private final @Nullable PluginJar jar;
  private final String name;
  private final boolean approximate;
  private final Parameter parameter;

  Plugin(StrategyProvider provider, String origin, @Nullable PluginJar jar) {
    this.jar = jar;
    this.provider = provider;
    this.origin = origin;
    this.name = requireName(call("name() of " + origin, provider::name), origin);
    this.approximate = call("isApproximate() of " + origin, provider::isApproximate);
    this.parameter =
        call(
            "parameter() of " + origin,
            () -> Objects.requireNonNull(provider.parameter(), "it is null"));
  }

  /**
   * Returns the plug-in of a provider that is at hand.
   *
   * @throws PluginException if its name is unusable or built in
   */
  public static Plugin of(StrategyProvider provider) {
    return provider instanceof Plugin plugin
        ? plugin
        : new Plugin(provider, provider.getClass().getName(), null);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isApproximate() {
    return approximate;
  }

  @Override
  public Parameter parameter() {
    return parameter;
  }

  /** Returns the provider's class and, where it is known, its jar, as words for a message. */
  public String origin() {
    return origin;
  }

  /** Returns the jar that {@link Plugins#load} took it from. */
  public Optional<PluginJar> jar() {
    return Optional.ofNullable(jar);
  }

  /**
   * Returns a new strategy behind a guard. That throws a {@link PluginException} if the strategy
   * throws, changes the times, or leaves a result that does not describe the batch.
   */
  @Override
  public BatchStrategy create(WatermarkManager manager) {
    return checked(() -> provider.create(manager));
  }

  @Override
  public BatchStrategy create(WatermarkManager manager, double value) {
    return checked(() -> provider.create(manager, value));
  }

  private BatchStrategy checked(Supplier<BatchStrategy> creation) {
    String who = "create() of strategy '" + name + "'";
    BatchStrategy strategy = call(who, creation);
    if (strategy == null) {
      throw new PluginException(who + " returned null");
    }
    return new CheckedStrategy("strategy '" + name + "'", strategy);
  }

  /** Returns the provider itself, for code that is timed or that judges faults on its own. */
  public StrategyProvider unchecked() {
    return provider;
  }

  boolean isOfClass(String className) {
    return origin.startsWith(className + " in ");
  }

  static <T> T call(String who, Supplier<T> code) {
    try {
      return code.get();
    } catch (Throwable e) { // Other JVM languages throw checked exceptions undeclared.
      throw PluginException.threw(who, e);
    }
  }

  /** Returns the name that a provider gave, if it is usable and none of Tidemark's. */
  private static String requireName(@Nullable String name, String provider) {
    if (name == null) {
      throw new PluginException(provider + " returned null from name()");
    }
    if (name.codePointCount(0, name.length()) > LONGEST_NAME
        || !USABLE_NAME.matcher(name).matches()) {
      throw new PluginException(
          provider
              + " has the unusable name '"
              + PluginException.shorten(name)
              + "'; a name has 1 to "
              + LONGEST_NAME
              + " visible characters, no comma, double quote or backslash, no space at either"
              + " end, and no leading -");
    }
    if (Stream.of(Strategies.names(), Strategies.adaptiveNames(), OTHER_SUBJECTS)
        .flatMap(List::stream)
        .anyMatch(name::equalsIgnoreCase)) {
      throw new PluginException(
          "the name '" + name + "' of " + provider + " clashes with a built-in name; rename it");
    }
    return name;
  }
}
