package io.tidemark.workloads.replay;

import io.tidemark.core.WatermarkConfig;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The source of a replay's passes. A pass gets each record as it comes, unless it must know
 * something of what follows: the partitions, the order of arrival or a batch's clock. Then the
 * trace is spooled, and played to it later.
 */
final class Feed implements Closeable {
  private record Deferred(Pass pass, boolean guarded) {}

  private final WatermarkConfig config;
  private final int batchSize;
  private final RecordOrder order;
  private final Spool spool;
  private final Step step = new Step();
  private final List<Pass> live = new ArrayList<>();
  private final List<Deferred> deferred = new ArrayList<>();
  private @Nullable EarlyStart early;
  private boolean finished;

  Feed(WatermarkConfig config, int batchSize, RecordOrder order) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("the batch size must be at least 1: " + batchSize);
    }
    this.config = config.requireMillis("A replay");
    this.batchSize = batchSize;
    this.order = order;
    spool = new Spool(order, config.maxFutureSkew().isPresent());
  }

  /**
   * Adds a pass, before the first record.
   *
   * @param hasGuard whether the future guard applies to it, if that is on
   */
  void attach(Pass pass, boolean hasGuard) {
    if (needsWholeTrace(hasGuard)) {
      defer(pass, hasGuard);
    } else {
      live.add(pass);
    }
  }

  /** Adds a pass that runs after the last record, when those deferred before it are done. */
  void defer(Pass pass, boolean hasGuard) {
    deferred.add(new Deferred(pass, isGuarded(hasGuard)));
  }

  /** Adds the one pass that must know every partition from the start. It may be made many times. */
  void attachKnowingPartitions(
      Function<RecordListener, Pass> passes, RecordListener dropped, boolean hasGuard) {
    if (needsWholeTrace(hasGuard)) {
      defer(passes.apply(dropped), hasGuard);
    } else {
      early = new EarlyStart(passes, dropped, spool);
    }
  }

  private boolean needsWholeTrace(boolean hasGuard) {
    return isGuarded(hasGuard) || order == RecordOrder.ARRIVAL;
  }

  private boolean isGuarded(boolean hasGuard) {
    return hasGuard && config.maxFutureSkew().isPresent();
  }

  /** Makes this many partitions exist, before the first record. */
  void expect(int partitions) {
    live.forEach(pass -> pass.driver().expect(partitions));
    spool.expect(partitions);
  }

  void add(int partition, long time, long arrival, long key, long line) {
    if (finished) {
      throw new IllegalStateException("the replay has finished");
    }
    step.partition = partition;
    step.time = time;
    step.arrival = arrival;
    step.key = key;
    step.line = line;
    for (int i = 0; i < live.size(); i++) {
      live.get(i).driver().add(step);
    }
    try {
      if (early != null || !deferred.isEmpty()) {
        spool.add(step);
      }
      if (early != null) {
        early.add(step);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Does nothing the second time. */
  void finish() {
    if (finished) {
      return;
    }
    finished = true;
    live.forEach(pass -> pass.whenDone().run());
    try (spool) {
      if (early != null) {
        early.finish();
      }
      // Each is let go when it is done, so that the windows of only one fill the heap.
      while (!deferred.isEmpty()) {
        play(deferred.remove(0));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void play(Deferred next) throws IOException {
    Driver driver = next.pass.driver();
    driver.expect(spool.partitions());
    FutureGuard guard = next.guarded ? new FutureGuard(spool, config, batchSize) : null;
    spool.play(
        played -> {
          played.future = guard != null && guard.isFuture(played);
          driver.add(played);
        });
    next.pass.whenDone().run();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
