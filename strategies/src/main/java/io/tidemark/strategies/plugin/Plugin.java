package io.tidemark.strategies.plugin;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.Parameter;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A provider whose name was accepted, and whose faults are worded. Safe from any thread. */
public final class Plugin implements StrategyProvider {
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
    this.name = PluginNames.require(call("name() of " + origin, provider::name), origin);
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
}
