package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the generators of one subtask know together. It belongs to the task thread. */
final class SubtaskSplits {
  /*
   * A source makes one generator for each split, and before them a main one, which gets no records
   * if the source uses splits. All they are given in common is the operator's metric group.
   *
   * At every watermark interval Flink calls each, the main one last. That ends a round, and runs the
   * timers. Flink does not say when a split has ended, so the splits are those that it has called.
   */

  private static final Logger LOG = LoggerFactory.getLogger(RecordWatermarks.class);
  private static final Comparator<SplitGenerator<?>> BY_WATERMARK =
      Comparator.comparingLong(SplitGenerator::watermark);

  // The values are weak too, as the generators lead back to the group. The main one keeps it alive.
  private static final Map<MetricGroup, WeakReference<SubtaskSplits>> RUNNING = new WeakHashMap<>();

  final SubtaskMetrics metrics;
  final IdleDetector idleness;
  final LongSupplier clock;
  private final WatermarkConfig config;
  private final WatermarkManager guard;
  private final StallWarnings stalls;
  private final Set<SplitGenerator<?>> splits = new LinkedHashSet<>();
  private @Nullable SplitGenerator<?> main;
  private @Nullable SplitGenerator<?> lastToIdle;
  private boolean allIdle;
  private long merged = NO_TIME;

  private SubtaskSplits(MetricGroup group, WatermarkConfig config, LongSupplier clock) {
    this.metrics = new SubtaskMetrics(group, clock);
    this.idleness = new IdleDetector(config);
    this.clock = clock;
    this.config = config;
    String subtask = group.getMetricIdentifier("tidemark");
    Consumer<String> warn = warning -> LOG.warn("{}: {}", subtask, warning);
    this.guard = new WatermarkManager(0, config, clock, warn);
    this.stalls = new StallWarnings(warn);
  }

  /** Returns the one of an operator's group. Safe from any thread. */
  static synchronized SubtaskSplits of(
      MetricGroup group, WatermarkConfig config, LongSupplier clock) {
    WeakReference<SubtaskSplits> known = RUNNING.get(group);
    SubtaskSplits subtask = known == null ? null : known.get();
    if (subtask == null) {
      subtask = new SubtaskSplits(group, config, clock);
      RUNNING.put(group, new WeakReference<>(subtask));
    }
    return subtask;
  }

  void created(SplitGenerator<?> generator) {
    if (main == null) {
      main = generator;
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
    return generator == main && generator.watermark() == NO_TIME;
  }

  /** Returns whether every split was idle at the end of the last round. */
  boolean allIdle() {
    return allIdle;
  }

  /** Returns the greatest watermark that Flink can have merged from these splits. */
  long merged() {
    return merged;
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

  /** Must start each periodic call of a generator. */
  void call(SplitGenerator<?> generator) {
    if (!isMainWithoutRecords(generator)) {
      splits.add(generator);
    }
    if (generator == main) {
      endRound(splits.isEmpty() ? List.of(generator) : splits);
      splits.clear();
    }
  }

  private void endRound(Collection<SplitGenerator<?>> inputs) {
    long now = clock.getAsLong();
    guard.readFutureLimit(); // The clock may have been set back.
    idleness.tick(inputs.stream().map(input -> input.timer).toList(), now);

    List<SplitGenerator<?>> active = inputs.stream().filter(input -> !hasLeft(input)).toList();
    allIdle = active.isEmpty();
    SplitGenerator<?> decisive =
        allIdle ? Collections.max(inputs, BY_WATERMARK) : Collections.min(active, BY_WATERMARK);
    merged = Math.max(merged, decisive.watermarkToEmit());
    // Before Flink 2.2, splits that idle together leave the watermark where the slowest had it.
    boolean together = active.size() > 1 && active.stream().allMatch(one -> one.timer.isIdle());
    lastToIdle = together ? Collections.max(active, BY_WATERMARK) : null;

    metrics.watermark = merged;
    metrics.idleSplits = splits.isEmpty() ? 0 : splits.size() - active.size();
    metrics.boundMillis = inputs.stream().mapToLong(SplitGenerator::boundMillis).max().orElse(0);
    if (!decisive.timer.isIdle()) {
      String subject = splits.isEmpty() ? "this subtask" : "a split";
      stalls.check(subject, decisive.timer.silentMillis(), config, now);
    }
  }

  // A split whose timer has just run out leaves Flink's merge in the next round.
  private boolean hasLeft(SplitGenerator<?> input) {
    return input.timer.isIdle() && (input == main || input.isMarkedIdle());
  }
}
