package io.tidemark.jcstress.scenario;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import io.tidemark.jcstress.subject.Manager;
import io.tidemark.jcstress.subject.Subject;
import io.tidemark.strategies.Strategies;
import java.time.Duration;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJJJ_Result;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.J_Result;
import org.openjdk.jcstress.infra.results.ZZJ_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** The races on one manager: of its own methods, and last of the strategies that share it. */
public final class ManagerRaces {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private ManagerRaces() {}

  /** Both writers may find that there is no W yet, and neither may take that as leave to store. */
  @JCStressTest
  @Description("Two racing first updates leave the greater watermark.")
  @Outcome(id = "3000", expect = ACCEPTABLE, desc = "The greater time won.")
  @Outcome(id = "2000", expect = FORBIDDEN, desc = "The smaller time overwrote the greater.")
  @State
  public static class FirstUpdates {
    private final Manager manager = SUBJECT.get();

    @Actor
    public void smaller() {
      manager.update(2000);
    }

    @Actor
    public void greater() {
      manager.update(3000);
    }

    @Arbiter
    public void watermark(J_Result r) {
      r.r1 = manager.currentWatermark();
    }
  }

  /** The result: whether each update moved W, and W afterwards. */
  @JCStressTest
  @Description("An update is never overwritten by a smaller one.")
  @Outcome(id = "true, true, 3000", expect = ACCEPTABLE, desc = "The smaller came first.")
  @Outcome(id = "false, true, 3000", expect = ACCEPTABLE, desc = "The greater came first.")
  @Outcome(id = "true, true, 2000", expect = FORBIDDEN, desc = "The smaller overwrote the greater.")
  @Outcome(id = "true, false, 2000", expect = FORBIDDEN, desc = "The greater lost and gave up.")
  @State
  public static class UpdateAgainstUpdate {
    private final Manager manager = SUBJECT.get();

    public UpdateAgainstUpdate() {
      manager.advanceTo(1000);
    }

    @Actor
    public void smaller(ZZJ_Result r) {
      r.r1 = manager.update(2000);
    }

    @Actor
    public void greater(ZZJ_Result r) {
      r.r2 = manager.update(3000);
    }

    @Arbiter
    public void watermark(ZZJ_Result r) {
      r.r3 = manager.currentWatermark();
    }
  }

  /** The writer that loses the race must apply minAdvance again, to the W that won. */
  @JCStressTest
  @Description("Of two racing updates within minAdvance of each other, exactly one moves W.")
  @Outcome(
      id = {"true, false, 2000", "false, true, 2050"},
      expect = ACCEPTABLE,
      desc = "The first moved W, which made the other's step too small.")
  @Outcome(id = "true, true, .*", expect = FORBIDDEN, desc = "Both moved W.")
  @State
  public static class SmallStep {
    private final Manager manager = SUBJECT.get();

    @Actor
    public void one(ZZJ_Result r) {
      r.r1 = manager.update(2000);
    }

    @Actor
    public void other(ZZJ_Result r) {
      r.r2 = manager.update(2050);
    }

    @Arbiter
    public void after(ZZJ_Result r) {
      r.r3 = manager.currentWatermark();
    }
  }

  /** Races on two managers, so that each method is once the one that must give way. */
  @JCStressTest
  @Description("Neither update nor advanceTo overwrites the other's greater watermark.")
  @Outcome(id = "3000, 3000", expect = ACCEPTABLE, desc = "The greater won both times.")
  @Outcome(id = "2000, .*", expect = FORBIDDEN, desc = "advanceTo undid a greater update.")
  @Outcome(id = "3000, 2000", expect = FORBIDDEN, desc = "update undid a greater advanceTo.")
  @State
  public static class UpdateAgainstAdvance {
    private final Manager updateAhead = SUBJECT.get();
    private final Manager advanceAhead = SUBJECT.get();

    @Actor
    public void update() {
      updateAhead.update(3000);
      advanceAhead.update(2000);
    }

    @Actor
    public void advance() {
      updateAhead.advanceTo(2000);
      advanceAhead.advanceTo(3000);
    }

    @Arbiter
    public void watermarks(JJ_Result r) {
      r.r1 = updateAhead.currentWatermark();
      r.r2 = advanceAhead.currentWatermark();
    }
  }

  /**
   * A fall takes two writers and a reader. To fit two cores each writer is a reader too: after each
   * of its writes, whose values interleave with the other's, it watches W for a while. A single
   * read would be answered from the core's own store buffer, before the other's store could land.
   */
  @JCStressTest
  @Description("No thread sees the watermark fall while update and advanceTo race.")
  @Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Each thread's readings only rose.")
  @Outcome(expect = FORBIDDEN, desc = "A thread read a smaller W than it had read before.")
  @State
  public static class ManagerReader {
    private static final int READS = 8;

    private final Manager manager = SUBJECT.get();

    @Actor
    public void updater(ZZ_Result r) {
      Readings readings = new Readings();
      manager.update(2000);
      watch(readings);
      manager.update(3000);
      watch(readings);
      r.r1 = readings.fell();
    }

    @Actor
    public void advancer(ZZ_Result r) {
      Readings readings = new Readings();
      manager.advanceTo(1000);
      watch(readings);
      manager.advanceTo(4000);
      watch(readings);
      r.r2 = readings.fell();
    }

    private void watch(Readings readings) {
      for (int i = 0; i < READS; i++) {
        readings.add(manager.currentWatermark());
        Thread.onSpinWait();
      }
    }
  }

  /** The result: the late count and the dropped count, once both threads rest. */
  @JCStressTest
  @Description("Two threads that each drop a late record lose no late or dropped count.")
  @Outcome(id = "2, 2", expect = ACCEPTABLE, desc = "Both records were counted.")
  @Outcome(expect = FORBIDDEN, desc = "A count was lost.")
  @State
  public static class LateCounts {
    private final Manager manager = SUBJECT.get();

    public LateCounts() {
      manager.advanceTo(1000);
    }

    @Actor
    public void one() {
      manager.isLate(1);
    }

    @Actor
    public void other() {
      manager.isLate(2);
    }

    @Arbiter
    public void counts(JJ_Result r) {
      WatermarkMetrics metrics = manager.metrics();
      r.r1 = metrics.late();
      r.r2 = metrics.dropped();
    }
  }

  /** The window is a few instructions wide, so both sides repeat to meet in it more often. */
  @JCStressTest
  @Description("A metrics snapshot never shows more dropped than late records.")
  @Outcome(id = "false", expect = ACCEPTABLE, desc = "Every snapshot had dropped <= late.")
  @Outcome(id = "true", expect = FORBIDDEN, desc = "A record was dropped before it was late.")
  @State
  public static class MetricsSnapshot {
    private static final int RECORDS = 4;
    private static final int SNAPSHOTS = 32;

    private final Manager manager = SUBJECT.get();

    public MetricsSnapshot() {
      manager.advanceTo(1000);
    }

    @Actor
    public void judge() {
      for (int i = 0; i < RECORDS; i++) {
        manager.isLate(i);
      }
    }

    @Actor
    public void monitor(Z_Result r) {
      boolean torn = false;
      for (int i = 0; i < SNAPSHOTS; i++) {
        WatermarkMetrics metrics = manager.metrics();
        torn |= metrics.dropped() > metrics.late();
      }
      r.r1 = torn;
    }
  }

  /**
   * Each batch holds a late record, a future one, and one that moves W. Whether 2000 is late as
   * well depends on the strategy and the race, so the counts are held against the verdicts given.
   *
   * <p>The result: W, the late verdicts, and the manager's late, dropped and future counts.
   */
  @JCStressTest
  @Description("Two instances of a strategy on one manager keep W monotonic and the counts exact.")
  @Outcome(id = "3000, 2, 2, 2, 2", expect = ACCEPTABLE, desc = "2000 passed.")
  @Outcome(id = "3000, 3, 3, 3, 2", expect = ACCEPTABLE, desc = "2000 was judged after W rose.")
  @Outcome(id = "2000, .*", expect = FORBIDDEN, desc = "The smaller W overwrote the greater.")
  @Outcome(expect = FORBIDDEN, desc = "The counts are not those of the verdicts.")
  @State
  public static class SharedManager {
    private static final StrategyFactory STRATEGY = Strategies.factory(Subject.name());
    private static final long CLOCK = 5000;
    private static final long FUTURE = 9000;
    private static final long[] BEHIND = {1, FUTURE, 2000};
    private static final long[] AHEAD = {2, FUTURE, 3000};
    private static final WatermarkConfig GUARDED = Manager.CONFIG.withMaxFutureSkew(Duration.ZERO);

    private final WatermarkManager manager =
        new WatermarkManager(0, GUARDED, () -> CLOCK, warning -> {});
    private final Writer behind = new Writer(STRATEGY.create(manager));
    private final Writer ahead = new Writer(STRATEGY.create(manager));

    public SharedManager() {
      manager.advanceTo(1000);
    }

    @Actor
    public void behind() {
      behind.write(BEHIND);
    }

    @Actor
    public void ahead() {
      ahead.write(AHEAD);
    }

    @Arbiter
    public void after(JJJJJ_Result r) {
      WatermarkMetrics metrics = manager.metrics();
      r.r1 = metrics.watermark();
      r.r2 = (long) behind.lateVerdicts + ahead.lateVerdicts;
      r.r3 = metrics.late();
      r.r4 = metrics.dropped();
      r.r5 = metrics.future();
    }

    private static final class Writer {
      private final BatchStrategy strategy;
      private final BatchResult result = new BatchResult();
      private int lateVerdicts;

      Writer(BatchStrategy strategy) {
        this.strategy = strategy;
      }

      void write(long[] times) {
        strategy.process(times, 0, times.length, result);
        lateVerdicts = result.lateCount();
        strategy.flush(result);
      }
    }
  }
}
