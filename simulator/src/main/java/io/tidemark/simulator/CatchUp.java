package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.engine.Deployment.Merge;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.SessionWindows;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * What a job does when it starts with the whole trace already in the log. That is a race between
 * the partitions, so the losses are estimates from above. Immutable.
 *
 * @param mostRecordsWaiting the most that were in open windows at once
 */
public record CatchUp(long dropped, long partlyDropped, long mostRecordsWaiting) {
  /** Returns the records that miss any of their windows. */
  public long lost() {
    return dropped + partlyDropped;
  }

  /**
   * Runs a job that has been {@linkplain Prediction#fit fitted} to the records. Any thread may call
   * it.
   *
   * @param live what the same job does while it is live
   */
  public static CatchUp of(Records records, Job job, Outcome live) {
    if (job.engine() == Engine.SPARK) {
      // Its first micro-batch takes the whole backlog, with the watermark still at the epoch.
      long waiting = job.windows() == null ? 0 : count(records, time -> true);
      return new CatchUp(count(records, time -> time < 0), 0, waiting);
    }
    if (job.merges(Merge.REGROUPED)) {
      return inTurns(records, job);
    }
    if (job.engine() == Engine.KAFKA_STREAMS) {
      return of(records, live); // No task waits for another, or for a clock.
    }
    boolean stuck = job.hasStuckTask(records.partitions());
    boolean alone = records.partitions() == 1 && !stuck;
    // With one partition, a watermark after each record leaves no race.
    boolean timeless = job.emitIntervalMillis() == 0 && job.idleTimeoutMillis() == 0;
    if (alone && timeless && live.windows().isPresent()) {
      return of(records, live);
    }
    CatchUp apart = run(records, job.withMerge(Merge.APART));
    if (alone) {
      return apart;
    }
    if (idlesInABacklog(job)) {
      return worse(apart, inTurns(records, job));
    }
    int tasks = stuck ? records.partitions() + 1 : 0;
    long most =
        inTurns(records, job.withIdleTimeoutMillis(0).withSourceTasks(tasks)).mostRecordsWaiting;
    return stuck ? new CatchUp(0, 0, most) : new CatchUp(apart.dropped, apart.partlyDropped, most);
  }

  /** Returns whether the job takes a partition that only waits for its turn for silent. */
  public static boolean idlesInABacklog(Job job) {
    return job.engine() == Engine.FLINK && job.idleTimeoutMillis() > 0 && job.merges(Merge.ENGINE);
  }

  /** Which partition is fetched first is chance, so the smallest and the largest are tried. */
  private static CatchUp inTurns(Records records, Job job) {
    Backlog backlog = new Backlog(records, job.deployment());
    // The clock is no longer the one that the future guard goes by.
    Job unguarded = job.withConfig(job.config().withoutMaxFutureSkew());
    boolean orderMatters = job.merges(Merge.REGROUPED) || idlesInABacklog(job);
    return (orderMatters ? Stream.of(false, true) : Stream.of(false))
        .map(
            largestFirst -> {
              try (SpillFile file = new SpillFile()) {
                return run(backlog.asFetched(largestFirst, file), unguarded);
              }
            })
        .reduce(CatchUp::worse)
        .orElseThrow();
  }

  private static CatchUp run(Records records, Job job) {
    // Only a session depends on its key, and one key is much quicker than many.
    Records keyed =
        job.windows() instanceof SessionWindows
            ? records
            : records.changedBy(
                block -> {
                  for (int i = 0; i < block.size; i++) {
                    block.keys[i] = job.skips(block.keys[i]) ? block.keys[i] : Block.NO_KEY;
                  }
                });
    try {
      return of(records, Simulation.run(keyed, job));
    } catch (TooManySessions e) {
      long all = count(records, time -> true);
      return new CatchUp(all, 0, all);
    }
  }

  private static CatchUp of(Records records, Outcome outcome) {
    long waiting =
        outcome
            .windows()
            .map(Outcome.WindowCounts::mostRecordsWaiting)
            .orElseGet(() -> outcome.job().windows() == null ? 0 : count(records, time -> true));
    return new CatchUp(outcome.dropped(), outcome.partlyDropped(), waiting);
  }

  private static CatchUp worse(CatchUp one, CatchUp other) {
    CatchUp losing = one.lost() >= other.lost() ? one : other;
    long most = Math.max(one.mostRecordsWaiting, other.mostRecordsWaiting);
    return new CatchUp(losing.dropped, losing.partlyDropped, most);
  }

  private static long count(Records records, LongPredicate timed) {
    long count = 0;
    for (Block block : records) {
      count +=
          Arrays.stream(block.times, 0, block.size)
              .filter(time -> time != NO_TIME && timed.test(time))
              .count();
    }
    return count;
  }
}
