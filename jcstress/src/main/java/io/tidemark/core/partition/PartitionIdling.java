package io.tidemark.core.partition;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJJ_Result;

/**
 * The first partition, at 1000, is overdue and holds back the second, at 5000. Its worker makes the
 * idle check just as a record of 3000 arrives. Afterwards the second goes on to 9000, and the
 * output must still wait for the first.
 *
 * <p>The result: 1 if the first was left idle, its on-time and late records, and the output.
 */
@JCStressTest
@Description("A partition that goes idle as a record arrives loses neither record nor watermark.")
@Outcome(id = "0, 1, 0, 3000", expect = ACCEPTABLE, desc = "The record kept it active.")
@Outcome(id = "0, 0, 1, 5000", expect = ACCEPTABLE, desc = "It idled, woke and caught up.")
@Outcome(id = "1, .*", expect = FORBIDDEN, desc = "It was idle with a timed record queued.")
@Outcome(expect = FORBIDDEN, desc = "The record was lost or misjudged, or the merge did not wait.")
@State
public class PartitionIdling {
  private final TwoPartitions partitions = new TwoPartitions(watermark -> {});

  public PartitionIdling() {
    TwoPartitions.process(partitions.first, 1000);
    TwoPartitions.process(partitions.second, 5000);
    partitions.fallSilent();
  }

  @Actor
  public void worker() {
    TwoPartitions.step(partitions.first);
  }

  @Actor
  public void producer() {
    TwoPartitions.offer(partitions.first, 3000);
  }

  @Arbiter
  public void after(JJJJ_Result r) {
    r.r1 = partitions.first.isIdle() ? 1 : 0;
    TwoPartitions.process(partitions.second, 9000);
    if (partitions.first.inbox.accepted() > partitions.first.delivered()) {
      TwoPartitions.step(partitions.first);
    }
    r.r2 = partitions.onTime[0];
    r.r3 = partitions.late[0];
    r.r4 = partitions.merge.currentWatermark();
  }
}
