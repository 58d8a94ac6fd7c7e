package io.tidemark.simulator.engine;

/**
 * How a job is laid out on its cluster. Immutable.
 *
 * @param sourceTasks in Flink; 0 leaves it open, for the worse of 1 and one for each partition
 * @param catchUpRate the records a second that one task gets through in a backlog; 0 for 1,000, or
 *     twice the trace's rate if that is more
 * @param scheduled whether Spark is started once in each emit interval, and stops when it has
 *     caught up
 */
public record Deployment(int sourceTasks, long catchUpRate, Merge merge, boolean scheduled) {
  /** Leaves everything open, and merges as the engine does by itself. */
  public static final Deployment OPEN = new Deployment(0, 0, Merge.ENGINE, false);

  /** How the partitions' times meet. */
  public enum Merge {
    /** By the engine's own rule. */
    ENGINE,
    /** In Flink, with Tidemark's idleness, whose timers stand still in a backlog. */
    BACKLOG_AWARE,
    /** In Kafka Streams, after a change of key, which brings all partitions into one task. */
    REGROUPED,
    /**
     * Each partition's records meet its own watermark, after every record. No race in a backlog is
     * worse while the slowest partition is waited for, since any of them may be the slowest.
     */
    APART
  }

  /** Throws {@link IllegalArgumentException} for a negative number. */
  public Deployment {
    if (sourceTasks < 0 || catchUpRate < 0) {
      throw new IllegalArgumentException(
          "the source tasks and the catch-up rate must not be negative");
    }
  }
}
