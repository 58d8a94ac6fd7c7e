package io.tidemark.strategies.plugin;

import io.tidemark.core.StrategyProvider;
import io.tidemark.strategies.Strategies;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plug-ins of one run, no two of one name. Immutable, so safe from any thread. */
public final class Plugins {
  static final String SERVICE_FILE = "META-INF/services/" + StrategyProvider.class.getName();

  private static final Pattern CLASS_VERSION =
      Pattern.compile("(\\S+) has been compiled .*?class file version (\\d{1,4})");
  private static final int CLASS_VERSION_OF_JAVA_0 = 44;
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
        List<Plugin> found = listedBy(loader, jar);
        for (String name : classes) {
          if (found.stream().noneMatch(plugin -> plugin.isOfClass(name))) {
            named(name, loader, jar, adapter).ifPresent(found::add);
          }
        }
        if (found.isEmpty()) {
          throw new PluginException(
              "plug-in "
                  + path
                  + (classes.isEmpty()
                      ? " has no provider; list its class in "
                          + SERVICE_FILE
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
    return new Plugins(List.of(), listedBy(loader, null));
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

  /** Returns the loader's plug-ins. The jar is null for a loader that is not ours. */
  private static List<Plugin> listedBy(ClassLoader loader, @Nullable PluginJar jar) {
    String place = jar == null ? "the class path" : jar.path().toString();
    List<Plugin> found = new ArrayList<>();
    for (ServiceLoader.Provider<StrategyProvider> listed : list(loader, place)) {
      String origin = listed.type().getName() + " in " + place;
      found.add(new Plugin(construct(listed, origin), origin, jar));
    }
    return found;
  }

  /** Returns the plug-in of one class, unless the jar lacks it. */
  private static Optional<Plugin> named(
      String name,
      ClassLoader loader,
      PluginJar jar,
      Function<Class<?>, Optional<StrategyProvider>> adapter) {
    if (loader.getResource(name.replace('.', '/') + ".class") == null) {
      return Optional.empty();
    }
    String origin = name + " in " + jar.path();
    try {
      Class<?> type = Class.forName(name, false, loader);
      StrategyProvider provider =
          StrategyProvider.class.isAssignableFrom(type)
              ? type.asSubclass(StrategyProvider.class).getConstructor().newInstance()
              : adapter
                  .apply(type)
                  .orElseThrow(
                      () ->
                          new PluginException(
                              origin
                                  + " is no StrategyProvider, WatermarkStrategy or WatermarkGenerator"));
      return Optional.of(new Plugin(provider, origin, jar));
    } catch (InvocationTargetException e) {
      throw PluginException.threw("the constructor of " + origin, e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new PluginException(
          origin + " must be public, with a public constructor without parameters");
    } catch (LinkageError e) {
      throw new PluginException(origin + " cannot be loaded: " + reason(e));
    }
  }

  private static List<ServiceLoader.Provider<StrategyProvider>> list(
      ClassLoader loader, String place) {
    try {
      return ServiceLoader.load(StrategyProvider.class, loader).stream().toList();
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      throw new PluginException("a provider in " + place + " cannot be loaded: " + reason(e));
    }
  }

  private static StrategyProvider construct(
      ServiceLoader.Provider<StrategyProvider> listed, String origin) {
    try {
      return listed.get();
    } catch (ServiceConfigurationError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof IllegalAccessException || cause instanceof InstantiationException) {
        throw new PluginException(origin + " must be a public class that is not abstract");
      }
      throw PluginException.threw("the constructor of " + origin, cause);
    }
  }

  private static String reason(Throwable e) {
    String message =
        String.valueOf(e.getMessage()).replace(StrategyProvider.class.getName() + ": ", "");
    Matcher version = CLASS_VERSION.matcher(message);
    if (e instanceof UnsupportedClassVersionError && version.find()) {
      return version.group(1).replace('/', '.')
          + " is built for Java "
          + (Integer.parseInt(version.group(2)) - CLASS_VERSION_OF_JAVA_0)
          + ", and this is Java "
          + Runtime.version().feature()
          + "; compile it with --release 17";
    }
    if (e instanceof NoClassDefFoundError) {
      return "it needs the missing class " + message.replace('/', '.');
    }
    if (e.getCause() instanceof NoSuchMethodException) {
      return message.split(" ", 2)[0] + " needs a public constructor without parameters";
    }
    return PluginException.shorten(
        message.replace("not a subtype", "does not implement StrategyProvider"));
  }
}
