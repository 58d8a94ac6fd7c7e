package io.tidemark.jmh.experiment;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.plugin.Plugins;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Runs a strategy inside a {@link CountingClassLoader}, whose classes report here. Public only so
 * that they can; use {@link OperationCounts#of}. One thread a class loader.
 */
public final class OperationProbe {
  private static final int BATCH_SIZE = 1000;
  private static final int BATCHES = 101;

  private static boolean callIsInner;
  private static boolean callIsUncounted;
  private static long managerCalls;
  private static long atomicOperations;
  private static long readModifyWrites;

  private OperationProbe() {}

  /** Called before the manager calls a method of its own. */
  public static void onInnerCall() {
    callIsInner = true;
  }

  /** Called as a method of the manager starts. */
  public static void onCall() {
    callIsUncounted |= !callIsInner;
    callIsInner = false;
  }

  /** Called before a load or store of the manager's shared state. */
  public static void onAccess() {
    atomicOperations++;
    if (callIsUncounted) {
      managerCalls++;
      callIsUncounted = false;
    }
  }

  /** Called before a compare-and-set or an atomic add. */
  public static void onReadModifyWrite() {
    readModifyWrites++;
    onAccess();
  }

  /** Returns the counts of a built-in strategy or, if there are jars, of a plug-in of theirs. */
  public static Operations count(String name, List<Path> jars) {
    StrategyFactory factory =
        jars.isEmpty() ? Strategies.factory(name) : Plugins.load(jars).require(name);
    long[] times = LongStream.range(0, (BATCHES + 1) * BATCH_SIZE).toArray();
    long[] now = {0};
    BatchStrategy strategy =
        factory.create(new WatermarkManager(0, WatermarkConfig.defaults(), () -> now[0]));
    BatchResult result = new BatchResult();
    strategy.process(times, 0, BATCH_SIZE, result);
    managerCalls = 0;
    atomicOperations = 0;
    readModifyWrites = 0;
    double updates = 0;
    double advances = 0;
    for (int from = BATCH_SIZE; from < times.length; from += BATCH_SIZE) {
      now[0] += BATCH_SIZE;
      strategy.process(times, from, BATCH_SIZE, result);
      updates += result.updates();
      advances += result.advances();
    }
    return new Operations(
        name,
        updates / BATCHES,
        advances / BATCHES,
        (double) managerCalls / BATCHES,
        (double) atomicOperations / BATCHES,
        (double) readModifyWrites / BATCHES);
  }
}
