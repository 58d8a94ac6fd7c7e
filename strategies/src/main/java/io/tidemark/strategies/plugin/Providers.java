package io.tidemark.strategies.plugin;

import io.tidemark.core.StrategyProvider;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks {@link ServiceLoader} for providers, and words what goes wrong. */
final class Providers {
  static final String SERVICE_FILE = "META-INF/services/" + StrategyProvider.class.getName();

  private static final Pattern CLASS_VERSION =
      Pattern.compile("(\\S+) has been compiled .*?class file version (\\d{1,4})");
  private static final int CLASS_VERSION_OF_JAVA_0 = 44;

  private Providers() {}

  /** Returns the loader's plug-ins. The jar is null for a loader that is not ours. */
  static List<Plugin> find(ClassLoader loader, @Nullable PluginJar jar) {
    String place = jar == null ? "the class path" : jar.path().toString();
    List<Plugin> found = new ArrayList<>();
    for (ServiceLoader.Provider<StrategyProvider> listed : list(loader, place)) {
      String origin = listed.type().getName() + " in " + place;
      found.add(new Plugin(construct(listed, origin), origin, jar));
    }
    return found;
  }

  /** Returns the plug-in of one class, unless the jar lacks it. */
  static Optional<Plugin> named(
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
