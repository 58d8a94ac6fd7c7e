package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.StallWarnings;
import io.tidemark.core.WatermarkConfig;

/**
 * Everything that one partition does, as steps that never wait, so that a test can race them
 * without threads of ours. Producers call {@code inbox.offer}; one worker calls {@link #step}, and
 * at the end {@link #finish}.
 */
final class Partition<T> {
  private static final long CLOSELY_WATCHED_MILLIS = 100;

  final PartitionStateManager state;
  final Alarm alarm = new Alarm();
  final Inbox<T> inbox;
  private final WatermarkConfig config;
  private final SharedMerge merge;
  private final RecordSink<? super T> sink;
  private final RecordSink<? super T> lateSink;
  private final RecordArray<T> batch;
  private long published = NO_TIME;
  private long greatestUnflushed = NO_TIME;
  private long roseAt;
  private long delivered;
  private volatile boolean aborted;

  Partition(int id, PartitionSettings<T> settings, SharedMerge merge) {
    int batchSize = Math.min(settings.batchSize(), settings.queueCapacity());
    this.config = settings.config();
    this.state = new PartitionStateManager(id, id, config, settings.strategy(), settings.clocks());
    this.inbox = new Inbox<>(settings, batchSize, state, merge);
    this.merge = merge;
    this.sink = settings.sink();
    this.lateSink =
        config.latePolicy() == LatePolicy.DROP ? settings.lateOutput() : settings.sink();
    this.batch = new RecordArray<>(batchSize);
    setAlarm(Math.min(millisUntilIdle(), checkForStall()));
  }

  /**
   * Takes one batch, judges it, delivers it, publishes the watermark and sets the alarm. A batch
   * with no timed record, such as an empty one, is also the idle check: since the worker makes it
   * between batches, no record can be in work.
   *
   * @throws Exception whatever the user's code threw; the partition must then not be used again
   */
  void step() throws Exception {
    int size = inbox.take(batch);
    long now = state.readClock();
    long greatest = batch.greatestTime(size, state.futureLimit(now));
    boolean timed = greatest != NO_TIME;
    if (timed) {
      state.heard();
      greatestUnflushed = Math.max(greatestUnflushed, greatest);
      if (inbox.isIdle()) {
        inbox.wake(); // The record was future when it arrived, and the clock has caught up.
      }
    }
    if (!deliver(state.judge(batch.times, 0, size))) {
      return;
    }
    publish();
    if (!timed && millisUntilIdle() == 0) {
      state.flushStrategy();
      greatestUnflushed = NO_TIME;
      publish();
      inbox.sleepIfSilent();
      merge.announce();
      setAlarm(Alarm.NEVER);
    } else {
      setAlarm(Math.min(millisUntilIdle(), checkForStall()));
    }
  }

  /** Warns if it has long held the others back, and returns how long until it should look again. */
  private long checkForStall() {
    long stuck = state.stopwatch.elapsed() - roseAt;
    if (stuck >= StallWarnings.INTERVAL_MILLIS) {
      merge.warnIfHeldBackBy(state, stuck, config);
    }
    return config.idleTimeout().isPresent()
        ? Alarm.NEVER
        : StallWarnings.INTERVAL_MILLIS - state.silentMillis() % StallWarnings.INTERVAL_MILLIS;
  }

  private void setAlarm(long untilIdleCheck) {
    long delay =
        Math.min(untilIdleCheck, Math.min(millisUntilEmptyBatch(), state.millisUntilWarning()));
    alarm.set(state.stopwatch.steady(), delay);
  }

  private long millisUntilIdle() {
    return inbox.isIdle() ? Alarm.NEVER : state.millisUntilIdle();
  }

  /**
   * A strategy that holds back a time which could move W may be waiting for the clock, as {@code
   * epoch} does, and does not say for how long. So it gets an empty batch at every tick at first,
   * and then whenever the silence has doubled.
   */
  private long millisUntilEmptyBatch() {
    long watermark = state.currentWatermark();
    long target = EventTime.minus(greatestUnflushed, config.maxLatenessUnits());
    if (greatestUnflushed == NO_TIME
        || (watermark != NO_TIME
            && target <= EventTime.plus(watermark, config.minAdvanceUnits()))) {
      return Alarm.NEVER;
    }
    return state.silentMillis() < CLOSELY_WATCHED_MILLIS ? 1 : state.silentMillis();
  }

  /** Flushes the strategy and publishes the last watermark, once nothing is left to deliver. */
  void finish() {
    state.flush();
    publish();
  }

  /** Stops accepting and delivering, after the record that the sink has now. Any thread. */
  void abort() {
    aborted = true;
    inbox.close();
  }

  boolean isAborted() {
    return aborted;
  }

  /** Any thread. */
  boolean isIdle() {
    return inbox.isIdle();
  }

  /** Returns how many records have been handed over. For the worker, or after it has ended. */
  long delivered() {
    return delivered;
  }

  private boolean deliver(BatchResult verdicts) throws Exception {
    int id = state.partitionId();
    int size = verdicts.size();
    int done = 0;
    try {
      for (; done < size && !aborted; done++) {
        RecordSink<? super T> target = verdicts.isLate(done) ? lateSink : sink;
        target.accept(id, batch.get(done));
      }
    } finally {
      delivered += done;
      batch.release(0, size);
    }
    return done == size;
  }

  // Only a risen watermark is entered: repeating one would make an idle partition active.
  private void publish() {
    long watermark = state.currentWatermark();
    if (watermark > published) {
      published = watermark;
      roseAt = state.stopwatch.elapsed();
      if (merge.publish(state.partitionId(), watermark)) {
        merge.announce();
      }
    }
  }
}
