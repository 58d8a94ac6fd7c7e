package io.tidemark.strategies.plugin;

import io.tidemark.strategies.Strategies;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which names a plug-in may take. */
final class PluginNames {
  private static final int LONGEST = 40;

  // Options and JMH split a list of names at commas, and treat quotes and backslashes specially.
  private static final Pattern USABLE =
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

  private PluginNames() {}

  /** Returns the name that a provider gave, if it is usable and none of Tidemark's. */
  static String require(@Nullable String name, String provider) {
    if (name == null) {
      throw new PluginException(provider + " returned null from name()");
    }
    if (name.codePointCount(0, name.length()) > LONGEST || !USABLE.matcher(name).matches()) {
      throw new PluginException(
          provider
              + " has the unusable name '"
              + PluginException.shorten(name)
              + "'; a name has 1 to "
              + LONGEST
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
