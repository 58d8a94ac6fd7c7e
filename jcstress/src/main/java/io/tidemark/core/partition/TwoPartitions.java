package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.jcstress.subject.Manager;
import io.tidemark.jcstress.subject.Subject;
import java.util.List;
import java.util.function.LongConsumer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIJ_Result;
import org.openjdk.jcstress.infra.results.JJJJ_Result;

/**
 * A coordinator's parts without its threads, so that a scenario's actors can be the workers and the
 * producers. The parts are package-private, which is why these scenarios share their package.
 *
 * <p>A record is its own event time, there is no lateness, and late records are dropped.
 */
public final class TwoPartitions {
  private static final List<Integer> IDS = List.of(0, 1);
  private static final int QUEUE = 2;
  private static final long IDLE_TIMEOUT = Manager.CONFIG.idleTimeout().orElseThrow().toMillis();

  final SharedMerge merge;
  final Partition<Long> first;
  final Partition<Long> second;

  // Plain, like a sink that relies on the merge to publish what it wrote.
  final int[] onTime = new int[2];
  final int[] late = new int[2];

  private long clock;

  TwoPartitions(LongConsumer listener) {
    merge = new SharedMerge(BufferedWatermarks.withIds(IDS), listener);
    PartitionSettings<Long> settings =
        new PartitionSettings<>(
            Manager.CONFIG,
            PerRecordStrategy::new,
            Clocks.injected(() -> clock),
            QUEUE,
            QUEUE,
            (partition, record) -> onTime[partition]++,
            (partition, record) -> late[partition]++);
    first = new Partition<>(0, settings, merge);
    second = new Partition<>(1, settings, merge);
  }

  /** Moves the clock on by the idle timeout, and starts the counts afresh. Before the race only. */
  void fallSilent() {
    clock += IDLE_TIMEOUT;
    onTime[0] = 0;
    onTime[1] = 0;
  }

  static void offer(Partition<Long> partition, long time) {
    if (!partition.inbox.offer(time, time)) {
      throw new IllegalStateException("the queue refused " + time);
    }
  }

  static void step(Partition<Long> partition) {
    try {
      partition.step();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void process(Partition<Long> partition, long time) {
    offer(partition, time);
    step(partition);
  }

  /**
   * Two workers deliver a record each. There is a merged watermark only once both have published,
   * so whoever sees one must find both records in the sink, which writes to plain memory.
   *
   * <p>The result: the records that the listener found, those that a poller found, and the output.
   */
  @JCStressTest
  @Description("Whoever sees a merged watermark also sees the records that came before it.")
  @Outcome(id = "2, 2, 2000", expect = ACCEPTABLE, desc = "The records came first.")
  @Outcome(id = "[01], .*", expect = FORBIDDEN, desc = "The listener was early, or never called.")
  @Outcome(id = "2, [01], .*", expect = FORBIDDEN, desc = "The poller saw the watermark first.")
  @State
  public static class PartitionDelivery {
    /** A control: the first record is written only after its step has published the watermark. */
    private static final boolean DEFERRED = Subject.name().equals("DeferredSink");

    private final TwoPartitions partitions = new TwoPartitions(watermark -> listen());
    private boolean deferredWritten;
    private int heard;
    private volatile boolean done;

    public PartitionDelivery() {
      offer(partitions.first, 2000);
      offer(partitions.second, 3000);
    }

    @Actor
    public void firstWorker() {
      step(partitions.first);
      deferredWritten = true;
      done = true;
    }

    @Actor
    public void secondWorkerThenPoller(IIJ_Result r) {
      step(partitions.second);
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

  /**
   * The first partition, at 1000, is overdue and holds back the second, at 5000. Its worker makes
   * the idle check just as a record of 3000 arrives. Afterwards the second goes on to 9000, and the
   * output must still wait for the first.
   *
   * <p>The result: 1 if the first was left idle, its on-time and late records, and the output.
   */
  @JCStressTest
  @Description("A partition that goes idle as a record arrives loses neither record nor watermark.")
  @Outcome(id = "0, 1, 0, 3000", expect = ACCEPTABLE, desc = "The record kept it active.")
  @Outcome(id = "0, 0, 1, 5000", expect = ACCEPTABLE, desc = "It idled, woke and caught up.")
  @Outcome(id = "1, .*", expect = FORBIDDEN, desc = "It was idle with a timed record queued.")
  @Outcome(
      expect = FORBIDDEN,
      desc = "The record was lost or misjudged, or the merge did not wait.")
  @State
  public static class PartitionIdling {
    private final TwoPartitions partitions = new TwoPartitions(watermark -> {});

    public PartitionIdling() {
      process(partitions.first, 1000);
      process(partitions.second, 5000);
      partitions.fallSilent();
    }

    @Actor
    public void worker() {
      step(partitions.first);
    }

    @Actor
    public void producer() {
      offer(partitions.first, 3000);
    }

    @Arbiter
    public void after(JJJJ_Result r) {
      r.r1 = partitions.first.isIdle() ? 1 : 0;
      process(partitions.second, 9000);
      if (partitions.first.inbox.accepted() > partitions.first.delivered()) {
        step(partitions.first);
      }
      r.r2 = partitions.onTime[0];
      r.r3 = partitions.late[0];
      r.r4 = partitions.merge.currentWatermark();
    }
  }

  /**
   * The first partition is idle. A record of 3000 wakes it just as the second raises the output
   * from 2000 to 5000. The record may be on time only if the output has not passed it.
   *
   * <p>The result: the first partition's on-time and late records, and the output.
   */
  @JCStressTest
  @Description("A waking partition judges no record on time below the merged watermark.")
  @Outcome(id = "1, 0, 3000", expect = ACCEPTABLE, desc = "It rejoined first and held the output.")
  @Outcome(id = "0, 1, 5000", expect = ACCEPTABLE, desc = "The output rose first; it caught up.")
  @Outcome(id = "1, 0, 5000", expect = FORBIDDEN, desc = "The output passed it as it rejoined.")
  @State
  public static class PartitionWaking {
    private final TwoPartitions partitions = new TwoPartitions(watermark -> {});

    public PartitionWaking() {
      process(partitions.second, 2000);
      partitions.fallSilent();
      step(partitions.first);
      offer(partitions.second, 5000);
    }

    @Actor
    public void wakeFirst() {
      process(partitions.first, 3000);
    }

    @Actor
    public void raiseSecond() {
      step(partitions.second);
    }

    @Arbiter
    public void after(IIJ_Result r) {
      r.r1 = partitions.onTime[0];
      r.r2 = partitions.late[0];
      r.r3 = partitions.merge.currentWatermark();
    }
  }
}
