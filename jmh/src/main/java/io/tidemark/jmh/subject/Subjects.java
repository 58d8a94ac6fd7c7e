package io.tidemark.jmh.subject;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.engine.PeerRule;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.Plugins;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The registered strategies, the peers, the floor and the plug-ins, by name. A benchmark's JVM
 * finds plug-ins in the jars that {@code bench} hands it, and on its class path. Safe from any
 * thread.
 */
public final class Subjects {
  /** Flink's {@code BoundedOutOfOrdernessWatermarks}. */
  public static final String FLINK = "flink";

  /** Hazelcast Jet's {@code WatermarkPolicy.limitingLag}. */
  public static final String JET = "jet";

  /** Only reads the batch. */
  public static final String FLOOR = "floor";

  private static final String PLUGINS_PROPERTY = "tidemark.plugins";

  private static @Nullable Plugins handed;
  private static @Nullable Plugins onClassPath;

  private Subjects() {}

  /** Returns the {@link #names()} that give verdicts: all but the floor. */
  public static List<String> judges() {
    return Stream.concat(Strategies.names().stream(), Stream.of(FLINK, JET)).toList();
  }

  /** Returns the built-in subjects that work to a fixed bound, and the floor. */
  public static List<String> names() {
    return Stream.concat(judges().stream(), Stream.of(FLOOR)).toList();
  }

  /** Returns every built-in name, the adaptive strategies included, and then the plug-ins'. */
  public static List<String> namesWith(Plugins plugins) {
    return Stream.of(names(), Strategies.adaptiveNames(), plugins.names())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns whether the name is none of Tidemark's own, and so can only be a plug-in's. */
  public static boolean isPlugin(String name) {
    return !namesWith(Plugins.none()).contains(name);
  }

  /** Returns whether the name is that of another engine's class. */
  public static boolean isPeer(String name) {
    return name.equals(FLINK) || name.equals(JET);
  }

  /** Returns the replay's model of a peer, to check that we drive the real class rightly. */
  public static StrategyFactory modelOf(String peer) {
    LongFunction<BatchStrategy> rule = peer.equals(FLINK) ? PeerRule::flink : PeerRule::jet;
    return manager -> rule.apply(manager.config().maxLateness().toMillis());
  }

  /** Returns the subject as it is timed, a peer with the branching loop. */
  public static StrategyFactory forTiming(String name, StrategySettings settings) {
    return forTiming(name, settings, PeerLoop.BRANCHING);
  }

  /** Returns the subject as it is timed. A peer takes its bound from the manager, and no more. */
  public static StrategyFactory forTiming(String name, StrategySettings settings, PeerLoop loop) {
    return switch (name) {
      case FLINK -> manager -> new FlinkPeer(manager.config().maxLateness(), loop);
      case JET -> manager -> new JetPeer(manager.config().maxLateness(), loop);
      case FLOOR -> manager -> new Floor();
      default -> strategy(name, settings);
    };
  }

  /** Returns a built-in strategy or a plug-in's as it is timed, with nothing around it. */
  public static StrategyFactory strategy(String name, StrategySettings settings) {
    return isPlugin(name) ? plugin(name).unchecked() : Strategies.factory(name, settings);
  }

  /** Returns the subject for a replay, which reads every watermark from the manager. */
  public static StrategyFactory forReplay(String name, StrategySettings settings) {
    if (isPlugin(name)) {
      return plugin(name);
    }
    StrategyFactory timed = forTiming(name, settings);
    return manager -> {
      BatchStrategy subject = timed.create(manager);
      return subject instanceof Peer peer ? new PublishedPeer(peer, manager) : subject;
    };
  }

  private record PublishedPeer(Peer peer, WatermarkManager manager) implements BatchStrategy {
    @Override
    public void process(long[] times, int offset, int length, BatchResult result) {
      peer.process(times, offset, length, result);
      manager.advanceTo(peer.watermark());
    }
  }

  /** Returns the JVM option that hands a fork the jars of these plug-ins. */
  public static String jvmOption(Plugins plugins) {
    // As URIs, which survive any locale and any character in a path.
    return plugins.jars().stream()
        .map(jar -> jar.path().toAbsolutePath().toUri().toASCIIString().replace(",", "%2C"))
        .collect(Collectors.joining(",", "-D" + PLUGINS_PROPERTY + "=", ""));
  }

  /** Loaded once, so that the code that is checked and warmed up is the code that is timed. */
  private static synchronized Plugin plugin(String name) {
    if (handed == null) {
      handed = Plugins.load(handedJars());
    }
    Optional<Plugin> found = handed.find(name);
    if (found.isPresent()) {
      return found.get();
    }
    if (onClassPath == null) {
      onClassPath = Plugins.visibleTo(Subjects.class.getClassLoader());
    }
    return onClassPath.require(name);
  }

  private static List<Path> handedJars() {
    return Arrays.stream(System.getProperty(PLUGINS_PROPERTY, "").split(","))
        .filter(uri -> !uri.isEmpty())
        .map(uri -> Path.of(URI.create(uri)))
        .toList();
  }
}
