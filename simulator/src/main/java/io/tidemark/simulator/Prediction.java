package io.tidemark.simulator;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;

/**
 * What a job does to a trace while it is live, and when it catches up after a restart. Immutable.
 *
 * <pre>{@code
 * Prediction prediction = Prediction.of(trace, Job.of(Engine.FLINK, FixedWindows.tumbling(60_000)));
 * }</pre>
 *
 * @param live in the worst of the deployments that the job leaves open
 * @param choseTasks whether there were several, so that the live job has the worst number of source
 *     tasks
 */
public record Prediction(Outcome live, CatchUp catchUp, boolean choseTasks) {
  /** About 30 MB. Keys that are spread over the partitions show long before. */
  private static final int MOST_KEYS = 1 << 20;

  /**
   * Runs the job. Any thread may call it.
   *
   * @throws TooManySessions if the live job's open sessions grow past their limit
   */
  public static Prediction of(Records records, Job job) {
    Job fitted = fit(job, records);
    Outcome live = live(records, fitted);
    return new Prediction(live, CatchUp.of(records, fitted, live), !live.job().equals(fitted));
  }

  /**
   * Returns the job with what the records decide: its emit interval, and whether it must regroup
   * them.
   */
  public static Job fit(Job job, Records records) {
    boolean regroups =
        job.engine() == Engine.KAFKA_STREAMS
            && job.merges(Deployment.Merge.ENGINE)
            && spreadsAKey(records);
    return (regroups ? job.withMerge(Deployment.Merge.REGROUPED) : job).withIntervalFor(records);
  }

  /**
   * Returns the job in each deployment that could be its worst. Without idleness, tasks make no
   * difference.
   */
  public static List<Job> deployments(Job job, int partitions) {
    boolean open = job.engine().has(Feature.SOURCE_TASKS) && job.deployment().sourceTasks() == 0;
    return open && job.idleTimeoutMillis() > 0 && partitions > 1
        ? List.of(job.withSourceTasks(1), job.withSourceTasks(partitions))
        : List.of(job);
  }

  private static Outcome live(Records records, Job job) {
    return deployments(job, records.partitions()).stream()
        .map(deployed -> Simulation.run(records, deployed))
        .reduce((first, other) -> other.lost() > first.lost() ? other : first)
        .orElseThrow();
  }

  /** Whether some key occurs in several partitions. */
  private static boolean spreadsAKey(Records records) {
    Long2IntOpenHashMap homes = new Long2IntOpenHashMap();
    for (Block block : records.partitions() == 1 ? List.<Block>of() : records) {
      for (int i = 0; i < block.size; i++) {
        long key = block.keys[i];
        if (key != Block.NO_KEY && key != Block.NULL_KEY) {
          if (homes.getOrDefault(key, block.partition(i)) != block.partition(i)) {
            return true;
          }
          if (homes.size() < MOST_KEYS) {
            homes.put(key, block.partition(i));
          }
        }
      }
    }
    return false;
  }
}
