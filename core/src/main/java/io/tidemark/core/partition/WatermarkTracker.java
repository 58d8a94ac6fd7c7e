package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.StallWarnings;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.MergerState;
import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.core.partition.TrackerState.SavedPartition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/**
 * The event time of a source with several partitions: a strategy for each, {@linkplain IdleDetector
 * idleness}, one merged watermark and one snapshot. It has no thread or timer of its own.
 *
 * <p>After each poll of the source, give each partition's records to {@code process} and pass them
 * on. Then call {@link #advance}, also after an empty poll. Only that moves the merged watermark,
 * so no record judged on time is below one that it has returned ({@code sampled}'s unjudged records
 * aside). An unknown or duplicate id is refused with an {@link IllegalArgumentException}.
 *
 * <p>A tracker belongs to one thread at a time.
 *
 * @param <K> the type of the partitions' ids, compared by {@code equals}
 */
public final class WatermarkTracker<K> {
  private static final long[] NO_RECORDS = {};

  private final WatermarkConfig config;
  private final StrategyFactory strategy;
  private final Stopwatch stopwatch;
  private final StallWarnings stalls = new StallWarnings(PartitionStateManager::log);
  private final Map<K, Tracked> sources = new LinkedHashMap<>();
  private final List<IdleDetector.Input> timers = new ArrayList<>();
  private final List<Tracked> removed = new ArrayList<>();
  private WatermarkMerger<Tracked> merger = BufferedWatermarks.withIds(List.of(), 1);
  private IdleDetector idleness;
  private long[] extracted = NO_RECORDS;
  private long greatest = NO_TIME;
  private int created;

  /** Creates a tracker with no partitions, on the system clock. */
  public WatermarkTracker(WatermarkConfig config, StrategyFactory strategy) {
    this(config, strategy, Clocks.system(config));
  }

  /**
   * Creates a tracker with no partitions.
   *
   * @param clock wall-clock time in epoch milliseconds, whatever the config's unit; read at most
   *     once a call
   */
  public WatermarkTracker(WatermarkConfig config, StrategyFactory strategy, LongSupplier clock) {
    this(config, strategy, Clocks.injected(clock));
  }

  private WatermarkTracker(WatermarkConfig config, StrategyFactory strategy, Clocks clocks) {
    this.config = config;
    this.strategy = Objects.requireNonNull(strategy, "strategy");
    this.stopwatch = new Stopwatch(clocks);
    this.idleness = new IdleDetector(config, stopwatch::wall);
  }

  /**
   * Starts to wait for a partition. Its watermark starts at the merged one, so any records that it
   * has below that are late.
   */
  public void add(K id) {
    stopwatch.read();
    Tracked source = new Tracked(id, idleness);
    putNew(sources, source);
    timers.add(source.timer);
    merger.addBuffers(List.of(source));
    source.state.advanceTo(merger.currentWatermark());
  }

  /**
   * Forgets a partition that has ended or moved elsewhere. The merge lets go of it at the next
   * {@link #advance}, so its successors can be added first.
   */
  public void remove(K id) {
    Tracked source = source(id);
    source.state.flush();
    sources.remove(id);
    timers.remove(source.timer);
    removed.add(source);
  }

  /**
   * Makes a partition active and restarts its idle timer. Call it before each {@link #advance}
   * while you know that the partition is not silent: you have paused it, or its records are
   * waiting.
   */
  public void keepActive(K id) {
    Tracked source = source(id);
    stopwatch.read();
    source.timer.restart();
    source.rejoinIfWoken();
  }

  /**
   * Judges the {@code length} times that start at {@code offset}. A timed record wakes an idle
   * partition, whose watermark then rises to the merged one before it is judged.
   *
   * @return the verdicts, which are valid until the next call of this tracker
   */
  public BatchResult process(K id, long[] times, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, times.length);
    Tracked source = source(id);
    stopwatch.read();
    long futureLimit = source.state.futureLimit(source.state.readClock());
    int first = offset;
    int last = offset + length - 1;
    while (first <= last && !RecordArray.isTimed(times[first], futureLimit)) {
      first++;
    }
    while (first < last && !RecordArray.isTimed(times[last], futureLimit)) {
      last--;
    }
    if (first <= last) {
      source.hear(times[first], times[last]);
    }
    return source.state.judge(times, offset, length);
  }

  /** Judges a list of records, like an array of their times. */
  public <T> BatchResult process(
      K id, List<? extends T> records, ToLongFunction<? super T> timeOf) {
    if (records.size() > extracted.length) {
      extracted = new long[Math.max(records.size(), extracted.length + extracted.length / 2)];
    }
    int size = 0;
    for (T record : records) {
      extracted[size++] = timeOf.applyAsLong(record);
    }
    return process(id, extracted, 0, size);
  }

  /** Judges a column, like an array of its times. */
  public BatchResult process(K id, TimeColumn column) {
    return process(id, column.readTimes(0, column.size()), 0, column.size());
  }

  /**
   * Runs the timers and merges, in time linear in the number of partitions. Call it once the
   * records processed so far have been passed on.
   *
   * @return the merged watermark if it has risen, and otherwise {@link EventTime#NO_TIME}
   */
  public long advance() {
    long before = merger.currentWatermark();
    stopwatch.read();
    idleness.tick(timers);
    sources.values().forEach(Tracked::rejoinIfWoken);
    sources.values().forEach(Tracked::merge);
    if (!removed.isEmpty()) {
      removed.forEach(Tracked::publish);
      merger.removeBuffers(removed);
      removed.clear();
    }
    Tracked holder = merger.holdingBack().orElse(null);
    if (holder != null && sources.size() > 1) {
      stalls.check(
          holder.state.name,
          holder.timer.silentMillis(),
          holder.published < greatest ? holder.timer.stuckMillis() : 0,
          config,
          stopwatch.elapsed());
    }
    return merger.currentWatermark() > before ? merger.currentWatermark() : NO_TIME;
  }

  /** Returns the merged watermark, or {@link EventTime#NO_TIME}. */
  public long currentWatermark() {
    return merger.currentWatermark();
  }

  /** Returns a partition's own watermark, or {@link EventTime#NO_TIME}. */
  public long partitionWatermark(K id) {
    return source(id).state.currentWatermark();
  }

  /** Returns the partition that holds the merged watermark back; empty while all are idle. */
  public Optional<K> holdingBack() {
    return merger.holdingBack().map(source -> source.id);
  }

  /** Returns whether the merge has stopped waiting for a partition. */
  public boolean isIdle(K id) {
    return source(id).idle;
  }

  /** Returns a partition's counters. They start from 0 after a restore. */
  public PartitionMetrics metrics(K id) {
    return source(id).state.metrics();
  }

  /** Returns a copy of the partitions' ids, in the order in which they were added. */
  public Set<K> partitions() {
    return Collections.unmodifiableSet(new LinkedHashSet<>(sources.keySet()));
  }

  /** Returns the merged watermark, and each partition's watermark and strategy state. */
  public TrackerState<K> saveState() {
    return new TrackerState<>(
        merger.currentWatermark(), sources.values().stream().map(Tracked::save).toList());
  }

  /**
   * Goes back to a snapshot, so that the records after it can be read again. {@link #advance} then
   * returns only watermarks above the saved one. All partitions start active, since records may
   * have piled up meanwhile.
   *
   * @throws IllegalArgumentException if the state is of another kind of strategy or time unit;
   *     nothing has changed
   */
  public void restoreState(TrackerState<? extends K> state) {
    stopwatch.read();
    long output = state.watermark();
    IdleDetector fresh = new IdleDetector(config, stopwatch::wall);
    Map<K, Tracked> restored = new LinkedHashMap<>();
    List<MergerState.Input<Tracked>> inputs = new ArrayList<>();
    for (SavedPartition<? extends K> saved : state.partitions()) {
      Tracked source = new Tracked(saved.id(), fresh);
      source.state.restore(
          Math.max(saved.watermark(), output),
          saved.strategy().stream().mapToLong(Long::longValue).toArray());
      putNew(restored, source);
      inputs.add(new MergerState.Input<>(source, NO_TIME, false));
    }
    idleness = fresh;
    sources.clear();
    sources.putAll(restored);
    timers.clear();
    restored.values().forEach(source -> timers.add(source.timer));
    removed.clear();
    greatest = NO_TIME;
    merger = BufferedWatermarks.withIds(List.of(), 1);
    merger.restoreState(new MergerState<>(output, inputs));
  }

  private void putNew(Map<K, Tracked> map, Tracked source) {
    if (map.putIfAbsent(source.id, source) != null) {
      throw new IllegalArgumentException("duplicate partition: " + source.id);
    }
  }

  private Tracked source(K id) {
    Tracked source = sources.get(Objects.requireNonNull(id, "id"));
    if (source == null) {
      throw new IllegalArgumentException("unknown partition: " + id);
    }
    return source;
  }

  /** One partition. It is its own id in the merger, where it may outlast its removal. */
  private final class Tracked {
    final K id;
    final PartitionStateManager state;
    final IdleDetector.Input timer;
    boolean idle;
    long published = NO_TIME;
    long nextEmptyBatch = Alarm.NEVER;

    Tracked(K id, IdleDetector idleness) {
      this.id = Objects.requireNonNull(id, "id");
      Clocks lastReading = new Clocks(stopwatch::wall, stopwatch::elapsed);
      this.state = new PartitionStateManager(created++, id, config, strategy, lastReading);
      this.timer = idleness.newInput(stopwatch::elapsed);
    }

    void hear(long firstTime, long lastTime) {
      timer.saw(firstTime);
      timer.saw(lastTime);
      nextEmptyBatch = 1;
      rejoinIfWoken();
    }

    void rejoinIfWoken() {
      if (idle && !timer.isIdle()) {
        idle = false;
        merger.markActive(this);
        state.advanceTo(merger.currentWatermark());
      }
    }

    void merge() {
      if (idle) {
        return;
      }
      idle = timer.isIdle();
      if (idle) {
        state.flush();
      } else if (timer.silentMillis() >= nextEmptyBatch) {
        // A strategy may wait for the clock, as epoch does, and does not say for how long.
        nextEmptyBatch = 2 * timer.silentMillis();
        state.processBatch(NO_RECORDS, 0, 0);
      }
      publish();
      if (idle) {
        merger.markIdle(this);
      }
    }

    // Only a risen watermark is entered: repeating one would make an idle partition active.
    void publish() {
      if (state.currentWatermark() > published) {
        published = state.currentWatermark();
        greatest = Math.max(greatest, published);
        merger.handleWatermark(this, published);
      }
    }

    SavedPartition<K> save() {
      return new SavedPartition<>(
          id, state.currentWatermark(), Arrays.stream(state.saveState()).boxed().toList());
    }
  }
}
