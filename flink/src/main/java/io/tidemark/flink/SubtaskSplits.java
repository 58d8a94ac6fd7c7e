package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.StallWarnings;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.partition.IdleDetector;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.jspecify.annotations.Nullable;

/** What the generators of one subtask know together. It belongs to the task thread. */
final class SubtaskSplits {
  /*
   * A source makes one generator for each split, and before them a main one, which gets no records
   * if the source uses splits. All they are given in common is the operator's metric group.
   *
   * At every watermark interval Flink calls each, the main one last. The call of the generator that
   * was made first ends a round, and runs the timers. Flink does not say when a split has ended, so
   * the splits are those that it has called. Outside such a source there is no main generator.
   */

  private static final long NEVER = Long.MAX_VALUE;
  private static final String HELD =
      "the watermark is held after an outage, until this subtask has caught up. Without an"
          + " idleTimeout nothing is held";
  private static final String SPLITS_ENDED =
      "all splits of this subtask have ended, and Flink lets no idleTimeout idle it then, so it holds"
          + " the watermark back until it gets another. Use a lower parallelism";
  private static final Comparator<SplitGenerator<?>> BY_WATERMARK =
      Comparator.comparingLong(SplitGenerator::watermark);

  // The values are weak too, as the generators lead back to the group. They keep it alive.
  private static final Map<MetricGroup, WeakReference<SubtaskSplits>> RUNNING = new WeakHashMap<>();

  final SubtaskMetrics metrics;
  final IdleDetector idleness;
  private final LongSupplier clock;
  private final boolean hasMain;
  private final WatermarkConfig config;
  private final WatermarkManager guard;
  private final StallWarnings stalls;
  private final Set<SplitGenerator<?>> splits = new LinkedHashSet<>();
  private @Nullable SplitGenerator<?> first;
  private @Nullable SplitGenerator<?> lastToIdle;
  private boolean allIdle;
  private boolean ticking;
  private long merged = NO_TIME;
  private long atRiskBelow = NO_TIME;
  private long lastUnheld;
  private long lastWithActiveSplit = NEVER;

  private SubtaskSplits(
      MetricGroup group, WatermarkConfig config, LongSupplier clock, Consumer<String> log) {
    this.metrics = new SubtaskMetrics(group, clock);
    this.idleness = new IdleDetector(config, clock);
    this.clock = clock;
    this.hasMain = group instanceof SourceReaderMetricGroup;
    this.config = config;
    String subtask = group.getMetricIdentifier("tidemark");
    Consumer<String> warn = warning -> log.accept(subtask + ": " + warning);
    this.guard = new WatermarkManager(0, config, clock, warn);
    this.stalls = new StallWarnings(warn);
  }

  /** Returns the one of an operator's group. Safe from any thread. */
  static synchronized SubtaskSplits of(
      MetricGroup group, WatermarkConfig config, LongSupplier clock, Consumer<String> log) {
    WeakReference<SubtaskSplits> known = RUNNING.get(group);
    SubtaskSplits subtask = known == null ? null : known.get();
    if (subtask == null) {
      subtask = new SubtaskSplits(group, config, clock, log);
      RUNNING.put(group, new WeakReference<>(subtask));
    }
    return subtask;
  }

  void created(SplitGenerator<?> generator) {
    if (first == null) {
      first = generator;
    }
  }

  /** Returns whether a generator is to be idle in this round. */
  boolean isIdle(SplitGenerator<?> generator) {
    // A source idles if its main output does before the splits have a watermark, and it ignores a
    // split's markActive. So the main generator speaks for all of them.
    return isMainWithoutRecords(generator)
        ? allIdle
        : generator.timer.isIdle() && generator != lastToIdle;
  }

  private boolean isMainWithoutRecords(SplitGenerator<?> generator) {
    return hasMain && generator == first && generator.watermark() == NO_TIME;
  }

  /** Returns where the job's watermark may have gone while the whole subtask was idle. */
  long atRiskBelow() {
    return atRiskBelow;
  }

  /** Returns the greatest watermark that Flink can have merged from these splits. */
  long merged() {
    return merged;
  }

  /** Returns a time up to which none is future. */
  long futureLimit() {
    return guard.knownFutureLimit();
  }

  /** Returns whether a time is future, and counts it if so. */
  boolean setAside(long time) {
    boolean future = time > guard.knownFutureLimit() && time > guard.readFutureLimit();
    if (future) {
      guard.countFuture(1);
      metrics.future.inc();
    }
    return future;
  }

  /** Must precede a split's first record in each round. The split may end before it is called. */
  void hears(SplitGenerator<?> split) {
    if (ticking) {
      splits.add(split);
    }
    if (allIdle) {
      splits.forEach(SplitGenerator::settle);
      long expected = split.timer.expectedMillis(clock.getAsLong());
      atRiskBelow = EventTime.minus(expected, split.boundMillis());
    }
  }

  /** Must start each periodic call of a generator. */
  void call(SplitGenerator<?> generator) {
    if (!isMainWithoutRecords(generator)) {
      splits.add(generator);
    }
    if (generator == first) {
      endRound(splits.isEmpty() ? List.of(generator) : splits);
      splits.clear();
      ticking = true;
    }
  }

  private void endRound(Collection<SplitGenerator<?>> inputs) {
    inputs.forEach(SplitGenerator::settle);
    long now = clock.getAsLong();
    guard.readFutureLimit(); // The clock may have been set back.
    idleness.tick(inputs.stream().map(input -> input.timer).toList());

    List<SplitGenerator<?>> active = inputs.stream().filter(input -> !hasLeft(input)).toList();
    allIdle = active.isEmpty();
    SplitGenerator<?> decisive =
        allIdle ? Collections.max(inputs, BY_WATERMARK) : Collections.min(active, BY_WATERMARK);
    merged = Math.max(merged, decisive.watermarkToEmit());
    if (active.stream().allMatch(input -> input.timer.isCaughtUp())) {
      atRiskBelow = NO_TIME;
    }
    // Before Flink 2.2, splits that idle together leave the watermark where the slowest had it.
    boolean together = active.size() > 1 && active.stream().allMatch(one -> one.timer.isIdle());
    lastToIdle = together ? Collections.max(active, BY_WATERMARK) : null;

    metrics.watermark = merged;
    metrics.idleSplits = splits.isEmpty() ? 0 : splits.size() - active.size();
    metrics.boundMillis = inputs.stream().mapToLong(SplitGenerator::boundMillis).max().orElse(0);
    warnOfStall(decisive, Collections.max(inputs, BY_WATERMARK), now);
  }

  private void warnOfStall(SplitGenerator<?> slowest, SplitGenerator<?> fastest, long now) {
    lastUnheld = idleness.isHolding() ? lastUnheld : now;
    stalls.check(now - lastUnheld, now, HELD);
    if (!splits.isEmpty()) {
      lastWithActiveSplit = allIdle ? NEVER : now;
    }
    if (splits.isEmpty() && lastWithActiveSplit != NEVER) {
      stalls.check(now - lastWithActiveSplit, now, SPLITS_ENDED);
    } else if (!slowest.timer.isIdle()) {
      stalls.check(
          splits.size() > 1 ? "a split" : "this subtask",
          slowest.timer.silentMillis(),
          slowest.watermark() < fastest.watermark() ? slowest.timer.stuckMillis() : 0,
          config,
          now);
    }
  }

  // A split whose timer has just run out leaves Flink's merge in the next round.
  private boolean hasLeft(SplitGenerator<?> input) {
    return input.timer.isIdle() && (input == first || input.isMarkedIdle());
  }
}
