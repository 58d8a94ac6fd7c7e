package io.tidemark.core.partition;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIJ_Result;

/**
 * The first partition is idle. A record of 3000 wakes it just as the second raises the output from
 * 2000 to 5000. The record may be on time only if the output has not passed it.
 *
 * <p>The result: the first partition's on-time and late records, and the output.
 */
@JCStressTest
@Description("A waking partition judges no record on time below the merged watermark.")
@Outcome(id = "1, 0, 3000", expect = ACCEPTABLE, desc = "It rejoined first and held the output.")
@Outcome(id = "0, 1, 5000", expect = ACCEPTABLE, desc = "The output rose first; it caught up.")
@Outcome(id = "1, 0, 5000", expect = FORBIDDEN, desc = "The output passed it as it rejoined.")
@State
public class PartitionWaking {
  private final TwoPartitions partitions = new TwoPartitions(watermark -> {});

  public PartitionWaking() {
    TwoPartitions.process(partitions.second, 2000);
    partitions.fallSilent();
    TwoPartitions.step(partitions.first);
    TwoPartitions.offer(partitions.second, 5000);
  }

  @Actor
  public void wakeFirst() {
    TwoPartitions.process(partitions.first, 3000);
  }

  @Actor
  public void raiseSecond() {
    TwoPartitions.step(partitions.second);
  }

  @Arbiter
  public void after(IIJ_Result r) {
    r.r1 = partitions.onTime[0];
    r.r2 = partitions.late[0];
    r.r3 = partitions.merge.currentWatermark();
  }
}
