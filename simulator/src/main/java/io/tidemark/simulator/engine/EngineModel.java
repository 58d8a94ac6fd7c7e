package io.tidemark.simulator.engine;

/**
 * An engine's rule for time: how records and the clock move its watermark. A record meets the
 * windows first and the model after that. An instance belongs to one thread and serves one stream.
 */
public interface EngineModel {
  /** The time of a timer that is not set. */
  long NEVER = Long.MAX_VALUE;

  /** The holder when no partition holds the watermark back. */
  int NOBODY = -1;

  /**
   * Returns the job's model. An engine knows all its partitions, and the input of each, from the
   * start.
   */
  static EngineModel of(Job job, int... inputs) {
    int partitions = inputs.length;
    return switch (job.merges(Deployment.Merge.APART) ? Engine.TIDEMARK : job.engine()) {
      case TIDEMARK -> new TidemarkModel(job, partitions);
      case FLINK -> new FlinkModel(job, partitions);
      case SPARK -> new SparkModel(job, inputs);
      case KAFKA_STREAMS -> new KafkaStreamsModel(job, partitions);
    };
  }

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

  /**
   * Returns whether {@link #accept} would change nothing for a record of this partition that is no
   * later than an earlier one, at the same clock as the last record.
   */
  default boolean isSettled(int partition) {
    return true;
  }

  /** Returns the time below which the partition's records are late, or {@code NO_TIME}. */
  long lateBelow(int partition);

  /** Returns the time by which a window for the partition's records must end to be closed. */
  long horizon(int partition);

  /** Returns the least event time that can now bring the horizon this far. */
  long timeToReach(long horizon);

  /** Returns the job's watermark as the engine would show it, or {@code NO_TIME}. */
  long watermark();

  /** Returns the partition that all others' windows wait for, or {@link #NOBODY}. */
  default int holder() {
    return NOBODY;
  }
}
