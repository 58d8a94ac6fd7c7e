package io.tidemark.workloads.engine.internal;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.window.internal.WindowRules;

/**
 * An engine's rule for time: how records and the clock move its watermark. A record meets the
 * windows first and the model after that. An instance belongs to one thread and serves one stream.
 */
public interface EngineModel {
  /** The time of a timer that is not set. */
  long NEVER = Long.MAX_VALUE;

  /** The holder when no partition holds the watermark back. */
  int NOBODY = -1;

  /** Returns the model for these settings, with no partition yet. */
  static EngineModel of(EngineSettings settings, WatermarkConfig config) {
    long bound = config.maxLateness().toMillis();
    return switch (settings.engine()) {
      case TIDEMARK -> new TidemarkModel(config, settings.idleTimeoutMillis());
      case FLINK -> new FlinkModel(bound, settings);
      case SPARK -> new SparkModel(bound, settings.emitIntervalMillis());
      case KAFKA_STREAMS -> new KafkaStreamsModel(bound);
    };
  }

  /** Returns {@code per-record} in each partition, with no idleness. */
  static EngineModel reference(WatermarkConfig config) {
    return new TidemarkModel(config, 0);
  }

  /** Returns how its windows behave. */
  WindowRules windowRules();

  /**
   * Adds the next partition. An engine knows them all from the start. Only Tidemark without
   * idleness can take one later, and then has no watermark until that one has sent a time.
   */
  default void addPartition() {}

  /** Starts the timers at the clock's first reading, and anew if arrival times begin later. */
  default void startClock(long clock) {}

  /** Returns the next clock reading at which anything can change without a record. */
  default long nextTimer() {
    return NEVER;
  }

  /** Lets the clock reach {@link #nextTimer}. */
  default void fireTimer() {}

  /** Takes a record, after all timers up to its clock. Both times may be {@code NO_TIME}. */
  void accept(int partition, long time, long clock);

  /** Returns the time below which the partition's records are late, or {@code NO_TIME}. */
  long lateBelow(int partition);

  /** Returns the time by which a window for the partition's records must end to be closed. */
  long horizon(int partition);

  /** Returns the horizon that it has whatever the bound, or {@code NO_TIME}. */
  default long leastHorizon() {
    return EventTime.NO_TIME;
  }

  /** Returns the least event time that can now bring the horizon this far. */
  long timeToReach(long horizon);

  /** Returns the job's watermark as the engine would show it, or {@code NO_TIME}. */
  long watermark();

  /** Returns the partition that all others' windows wait for, or {@link #NOBODY}. */
  default int holder() {
    return NOBODY;
  }
}
