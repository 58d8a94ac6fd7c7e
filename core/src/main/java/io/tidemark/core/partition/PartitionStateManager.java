package io.tidemark.core.partition;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.SavedState;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.Verdict;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/**
 * One partition's manager, strategy, metrics, idle timer and warnings. It has no thread or queue,
 * so an engine that has its own can use it without a {@link Coordinator}. For several partitions of
 * a source, use {@link WatermarkTracker}.
 *
 * <p>{@link #currentWatermark}, {@link #advanceTo}, {@link #metrics} and {@link #partitionId} may
 * be called from any thread. The other methods belong to one thread at a time.
 */
public final class PartitionStateManager {
  private static final Logger LOG = System.getLogger(PartitionStateManager.class.getPackageName());

  // The strategy, the metrics and the warnings share one reading a batch.
  final Stopwatch stopwatch;

  final String name;

  private final LatePolicy latePolicy;
  private final boolean timesOut;
  private final long timeoutMillis;
  private final WatermarkManager manager;
  private final BatchStrategy strategy;
  private final MetricsRecorder metrics;
  private final LateWarnings warnings;
  private final BatchResult result = new BatchResult();
  private final long[] oneTime = new long[1];
  private final BatchResult flushed = new BatchResult();
  private boolean clockWasSetBack;
  private long lastHeard;

  /** Creates a partition on the system clock. */
  public PartitionStateManager(int partitionId, WatermarkConfig config, StrategyFactory strategy) {
    this(partitionId, partitionId, config, strategy, Clocks.system(config));
  }

  /**
   * Creates a partition.
   *
   * @param clock wall-clock time in epoch milliseconds, whatever the config's unit; read now, and
   *     then once a batch. Elapsed time is the sum of its steps forward
   */
  public PartitionStateManager(
      int partitionId, WatermarkConfig config, StrategyFactory strategy, LongSupplier clock) {
    this(partitionId, partitionId, config, strategy, Clocks.injected(clock));
  }

  /** The label is what warnings call the partition by. */
  PartitionStateManager(
      int partitionId,
      Object label,
      WatermarkConfig config,
      StrategyFactory strategy,
      Clocks clocks) {
    this.name = "partition " + label;
    this.stopwatch = new Stopwatch(clocks);
    this.manager =
        new WatermarkManager(
            partitionId, config, stopwatch::wall, warning -> log(name + ": " + warning));
    this.strategy = Objects.requireNonNull(strategy.create(manager), "strategy");
    this.latePolicy = config.latePolicy();
    this.timesOut = config.idleTimeout().isPresent();
    this.timeoutMillis = IdleDetector.timeoutMillis(config);
    this.metrics = new MetricsRecorder(latePolicy == LatePolicy.DROP);
    this.warnings = new LateWarnings(this::warn);
  }

  /** Judges a record as a batch of one, and says what to do with it. */
  public Verdict processRecord(long time) {
    oneTime[0] = time;
    return processBatch(oneTime, 0, 1).isLate(0) ? latePolicy.lateVerdict() : Verdict.ON_TIME;
  }

  /**
   * Judges the {@code length} times that start at {@code offset}.
   *
   * @return the verdicts, which the next call overwrites
   */
  public BatchResult processBatch(long[] times, int offset, int length) {
    readClock();
    judge(times, offset, length);
    return listen(length, i -> times[offset + i]);
  }

  /**
   * Judges a list of records.
   *
   * @return the verdicts, which the next call overwrites
   */
  public <T> BatchResult processBatch(List<? extends T> records, ToLongFunction<? super T> timeOf) {
    readClock();
    long began = System.nanoTime();
    strategy.process(records, timeOf, result);
    account(began);
    return listen(records.size(), i -> timeOf.applyAsLong(records.get(i)));
  }

  /**
   * Judges a column.
   *
   * @return the verdicts, which the next call overwrites
   */
  public BatchResult processBatch(TimeColumn column) {
    readClock();
    long began = System.nanoTime();
    strategy.process(column, result);
    account(began);
    return listen(column.size(), i -> column.readTimes(i, 1)[0]);
  }

  /**
   * Restarts the idle timer if the batch just judged has a timed record, and returns the result.
   */
  private BatchResult listen(int size, IntToLongFunction timeAt) {
    for (int i = 0; timesOut && i < size; i++) {
      if (RecordArray.isTimed(timeAt.applyAsLong(i), manager.knownFutureLimit())) {
        heard();
        break;
      }
    }
    return result;
  }

  /**
   * Returns whether the config's idle timeout has passed since the last timed record, or since the
   * start. If so the strategy has been flushed: enter {@link #currentWatermark} into your merge,
   * and then mark the partition idle there. Before it judges again, {@link #advanceTo} the merged
   * watermark. It is a plain timer, so ask only while it has no records waiting.
   */
  public boolean isIdle() {
    readClock();
    boolean idle = millisUntilIdle() == 0;
    if (idle) {
      strategy.flush(flushed); // Not into the result, which the caller may still be reading.
      metrics.add(flushed, 0, stopwatch.elapsed());
    }
    return idle;
  }

  /** Hands the manager any time that the strategy holds back, and logs any warning held back. */
  public void flush() {
    readClock();
    flushStrategy();
    warnings.flush();
  }

  /**
   * Moves the watermark forward to {@code target}, never backward, and returns whether it moved.
   */
  public boolean advanceTo(long target) {
    return manager.advanceTo(target);
  }

  /** Returns the watermark, or {@link EventTime#NO_TIME} while there is none. */
  public long currentWatermark() {
    return manager.currentWatermark();
  }

  /** Returns the strategy's state. With {@link #currentWatermark} it makes a checkpoint. */
  public long[] saveState() {
    // Marked here too: the watermark has a unit even if the strategy knows of none.
    return SavedState.of(manager.config(), strategy.saveState());
  }

  /**
   * Continues from a checkpoint of a partition with the same kind of strategy.
   *
   * @throws IllegalArgumentException if the state is of another kind or time unit; nothing has
   *     changed
   */
  public void restore(long watermark, long[] state) {
    strategy.restoreState(SavedState.values(manager.config(), state));
    manager.advanceTo(watermark);
  }

  /** Returns the counters as the last batch left them. */
  public PartitionMetrics metrics() {
    return metrics(0);
  }

  /** For a caller who knows that more time has elapsed than the last batch saw. Any thread. */
  PartitionMetrics metrics(long leastElapsedMillis) {
    return metrics.snapshot(leastElapsedMillis);
  }

  /** Returns the id that this partition was created with. */
  public int partitionId() {
    return manager.partitionId();
  }

  /** Starts a batch: takes the clock reading that {@link #judge} and {@link #flushStrategy} use. */
  long readClock() {
    long before = stopwatch.wall();
    stopwatch.read();
    clockWasSetBack |= stopwatch.wall() < before;
    manager.readFutureLimit();
    return stopwatch.wall();
  }

  /** Restarts the idle timer, for a batch with a timed record. */
  void heard() {
    lastHeard = stopwatch.elapsed();
  }

  /** Returns the time since the last timed record, or since the start. */
  long silentMillis() {
    return stopwatch.elapsed() - lastHeard;
  }

  /** Returns how long the idle timer has yet to run, or {@link Alarm#NEVER} if there is none. */
  long millisUntilIdle() {
    return timesOut ? Math.max(0, timeoutMillis - silentMillis()) : Alarm.NEVER;
  }

  /** Returns how long a warning is still held back, or {@link Alarm#NEVER}. */
  long millisUntilWarning() {
    return warnings.millisUntilDue(stopwatch.elapsed());
  }

  /** Returns the greatest time that is not future at a clock reading. Any thread. */
  long futureLimit(long now) {
    return manager.futureLimit(now);
  }

  BatchResult judge(long[] times, int offset, int length) {
    long began = System.nanoTime();
    strategy.process(times, offset, length, result);
    return account(began);
  }

  void flushStrategy() {
    long began = System.nanoTime();
    strategy.flush(result);
    account(began);
  }

  private BatchResult account(long beganNanos) {
    metrics.add(result, System.nanoTime() - beganNanos, stopwatch.elapsed());
    if (clockWasSetBack) {
      restartStrategysTimer();
    }
    if (latePolicy == LatePolicy.PROCESS_WITH_WARNING) {
      warnings.add(result.lateCount(), stopwatch.elapsed());
    }
    return result;
  }

  /**
   * A strategy that goes by the wall clock, as {@code epoch} does, would hold its time back until
   * the clock had made up the step. It is flushed until it has updated by the new clock.
   */
  private void restartStrategysTimer() {
    strategy.flush(flushed);
    metrics.add(flushed, 0, stopwatch.elapsed());
    clockWasSetBack = result.updates() + flushed.updates() == 0;
  }

  private void warn(long late) {
    String records = late == 1 ? "1 late record" : late + " late records";
    log(name + " let " + records + " pass; its watermark is " + currentWatermark());
  }

  static void log(String warning) {
    LOG.log(Level.WARNING, warning);
  }
}
