package io.tidemark.strategies.plugin;

import io.tidemark.core.StrategyProvider;
import io.tidemark.strategies.Strategies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plug-ins of one run, no two of one name. Immutable, so safe from any thread. */
public final class Plugins {
  private static final Plugins NONE = new Plugins(List.of(), List.of());

  private final List<PluginJar> jars;
  private final List<Plugin> plugins;

  private Plugins(List<PluginJar> jars, List<Plugin> plugins) {
    this.jars = List.copyOf(jars);
    this.plugins = List.copyOf(plugins);
    for (int i = 0; i < plugins.size(); i++) {
      for (Plugin earlier : plugins.subList(0, i)) {
        requireDistinct(earlier, plugins.get(i));
      }
    }
  }

  /** Returns no plug-ins. */
  public static Plugins none() {
    return NONE;
  }

  /**
   * Loads every provider of these jars, each jar with a class loader of its own that stays open. A
   * jar that is given twice, or a copy of it, counts once.
   *
   * @throws PluginException if a jar has no provider, a provider is broken, or a name clashes
   */
  public static Plugins load(List<Path> paths) {
    return load(paths, List.of(), type -> Optional.empty());
  }

  /**
   * Does {@link #load(List)}, and also takes some classes that their jars need not list.
   *
   * @param classes by their binary names; one that no jar has is passed over
   * @param adapter makes a provider of a class that is none, if it can
   */
  public static Plugins load(
      List<Path> paths,
      List<String> classes,
      Function<Class<?>, Optional<StrategyProvider>> adapter) {
    List<PluginJar> jars = new ArrayList<>();
    List<Plugin> plugins = new ArrayList<>();
    for (Path path : paths) {
      PluginJar jar = PluginJar.open(path);
      if (jars.stream().noneMatch(earlier -> earlier.sha256().equals(jar.sha256()))) {
        ClassLoader loader = jar.newLoader();
        List<Plugin> found = Providers.find(loader, jar);
        for (String name : classes) {
          if (found.stream().noneMatch(plugin -> plugin.isOfClass(name))) {
            Providers.named(name, loader, jar, adapter).ifPresent(found::add);
          }
        }
        if (found.isEmpty()) {
          throw new PluginException(
              "plug-in "
                  + path
                  + (classes.isEmpty()
                      ? " has no provider; list its class in "
                          + Providers.SERVICE_FILE
                          + ", or name it in tradeoff's --policies"
                      : " lists no provider, and has no class "
                          + String.join(" or ", classes)
                          + "; write the class's name in full, such as org.example.Outer$Rule"));
        }
        jars.add(jar);
        plugins.addAll(found);
      }
    }
    return new Plugins(jars, plugins);
  }

  /**
   * Loads every provider that a class loader sees, which may be none.
   *
   * @throws PluginException if a provider is broken, or a name clashes
   */
  public static Plugins visibleTo(ClassLoader loader) {
    return new Plugins(List.of(), Providers.find(loader, null));
  }

  /** Returns the plug-ins in the order of their jars, and within a jar as it lists them. */
  public List<Plugin> all() {
    return plugins;
  }

  /** Returns their names, in that order. */
  public List<String> names() {
    return plugins.stream().map(Plugin::name).toList();
  }

  /** Returns the plug-in of that name, or of that class. */
  public Optional<Plugin> find(String name) {
    return plugins.stream()
        .filter(plugin -> plugin.name().equals(name) || plugin.isOfClass(name))
        .findFirst();
  }

  /**
   * Returns the plug-in of a name that is not built in.
   *
   * @throws IllegalArgumentException if there is none; the message lists every strategy's name
   */
  public Plugin require(String name) {
    Stream<String> choices =
        Stream.of(Strategies.names(), Strategies.adaptiveNames(), names()).flatMap(List::stream);
    return find(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown strategy '"
                        + name
                        + "'; choose from "
                        + choices.collect(Collectors.joining(", "))));
  }

  /** Returns the jars that {@link #load} read. */
  public List<PluginJar> jars() {
    return jars;
  }

  private static void requireDistinct(Plugin earlier, Plugin later) {
    if (earlier.name().equalsIgnoreCase(later.name())) {
      throw new PluginException(
          "the name '"
              + later.name()
              + "' of "
              + later.origin()
              + " clashes with that of "
              + earlier.origin()
              + "; rename one");
    }
  }
}
