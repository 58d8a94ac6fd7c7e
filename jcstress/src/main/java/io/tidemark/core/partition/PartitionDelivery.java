package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.jcstress.subject.Subject;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIJ_Result;

/**
 * Two workers deliver a record each. There is a merged watermark only once both have published, so
 * whoever sees one must find both records in the sink, which writes to plain memory.
 *
 * <p>The result: the records that the listener found, those that a poller found, and the output.
 */
@JCStressTest
@Description("Whoever sees a merged watermark also sees the records that came before it.")
@Outcome(id = "2, 2, 2000", expect = ACCEPTABLE, desc = "The records came first.")
@Outcome(id = "[01], .*", expect = FORBIDDEN, desc = "The listener was early, or never called.")
@Outcome(id = "2, [01], .*", expect = FORBIDDEN, desc = "The poller saw the watermark first.")
@State
public class PartitionDelivery {
  /** A control: the first record is written only after its step has published the watermark. */
  public static final String DEFERRED_SINK = "DeferredSink";

  private static final boolean DEFERRED = Subject.name().equals(DEFERRED_SINK);

  private final TwoPartitions partitions = new TwoPartitions(watermark -> listen());
  private boolean deferredWritten;
  private int heard;
  private volatile boolean done;

  public PartitionDelivery() {
    TwoPartitions.offer(partitions.first, 2000);
    TwoPartitions.offer(partitions.second, 3000);
  }

  @Actor
  public void firstWorker() {
    TwoPartitions.step(partitions.first);
    deferredWritten = true;
    done = true;
  }

  @Actor
  public void secondWorkerThenPoller(IIJ_Result r) {
    TwoPartitions.step(partitions.second);
    while (partitions.merge.currentWatermark() == NO_TIME && !done) {
      Thread.onSpinWait();
    }
    r.r2 = visibleRecords();
  }

  @Arbiter
  public void after(IIJ_Result r) {
    r.r1 = heard;
    r.r3 = partitions.merge.currentWatermark();
  }

  private void listen() {
    heard = visibleRecords();
  }

  private int visibleRecords() {
    return (DEFERRED && !deferredWritten ? 0 : partitions.onTime[0]) + partitions.onTime[1];
  }
}
