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
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJJJ_Result;

/**
 * Each batch holds a late record, a future one, and one that moves W. Whether 2000 is late as well
 * depends on the strategy and the race, so the counts are held against the verdicts given.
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
public class SharedManager {
  private static final StrategyFactory SUBJECT = Strategies.factory(Subject.name());
  private static final long CLOCK = 5000;
  private static final long FUTURE = 9000;
  private static final long[] BEHIND = {1, FUTURE, 2000};
  private static final long[] AHEAD = {2, FUTURE, 3000};
  private static final WatermarkConfig GUARDED = Manager.CONFIG.withMaxFutureSkew(Duration.ZERO);

  private final WatermarkManager manager =
      new WatermarkManager(0, GUARDED, () -> CLOCK, warning -> {});
  private final Writer behind = new Writer(SUBJECT.create(manager));
  private final Writer ahead = new Writer(SUBJECT.create(manager));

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
