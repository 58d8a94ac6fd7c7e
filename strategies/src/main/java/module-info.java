/**
 * The batch strategies and the tournament merger. The vector kernel is used if the JVM is started
 * with {@code --add-modules jdk.incubator.vector}.
 */
module io.tidemark.strategies {
  // Naming the incubator module here would give every user's build a warning about it.
  requires transitive io.tidemark.core;
  requires static org.jspecify;

  exports io.tidemark.strategies;
  exports io.tidemark.strategies.merge;
  exports io.tidemark.strategies.plugin;
  exports io.tidemark.strategies.policy;

  uses io.tidemark.core.StrategyProvider;
}
