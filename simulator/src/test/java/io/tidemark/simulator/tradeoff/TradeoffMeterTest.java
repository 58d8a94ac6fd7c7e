package io.tidemark.simulator.tradeoff;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.Parameter;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.policy.Observation;
import io.tidemark.strategies.policy.Policy;
import io.tidemark.strategies.policy.PolicyProvider;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TradeoffMeterTest {
  private static final Job JOB = Job.of(Engine.TIDEMARK, FixedWindows.tumbling(100));

  private record Rule(Policy rule) implements PolicyProvider {
    @Override
    public String name() {
      return "rule";
    }

    @Override
    public Parameter parameter() {
      return Parameter.NONE;
    }

    @Override
    public Policy policy(WatermarkConfig config, double value) {
      return rule;
    }
  }

  private static List<Point> sweep(Records records, StrategyProvider policy) {
    return TradeoffMeter.sweep(
            List.of(records),
            JOB,
            Job.USUAL_INTERVAL,
            List.of(policy),
            OptionalLong.empty(),
            done -> {})
        .get(0)
        .points();
  }

  private static Records congestion() {
    return DriftingWorkload.CONGESTION.generate(3000, 1).records();
  }

  @Test
  void theScoreIsTheDelayOverThatOfTheLeastFixedBoundThatLosesNoMore() {
    // A bound of 31 keeps the 90, and closes the windows at 200 and 300. This one waits for 300 and
    // 400.
    Point point =
        sweep(Records.of(0, 130, 90, 200, 300, 400), new Rule(record -> record.time() - 150))
            .get(0);
    assertThat(point.lost()).isZero();
    assertThat(point.delayMeanMillis()).isEqualTo(200);
    // Its third window is still open, and has waited for 100.
    assertThat(point.score()).isEqualTo((200 + 200 + 100) / 3.0 / 100);
    assertThat(point.lagScore()).isEqualTo(150 / 40.0);
  }

  @Test
  void losingMoreThanAnyFixedBoundEarnsNoScore() {
    Point point = sweep(congestion(), new Rule(Observation::clock)).get(0);
    assertThat(point.lost()).isGreaterThan(2000);
    assertThat(point.score()).isNull();
    assertThat(point.lagScore()).isNull();
  }

  @Test
  void aWatermarkThatStallsDoesNotLookQuick() {
    long stop = congestion().iterator().next().times[100];
    Point point =
        sweep(congestion(), new Rule(record -> Math.min(stop, record.time() - 300))).get(0);
    assertThat(point.delayP99Millis()).isLessThan(1000);
    assertThat(point.waitMeanMillis()).isGreaterThan(25_000);
    Point never = sweep(Records.of(1000, 1100, 1200, 50, 1300), new Rule(record -> NO_TIME)).get(0);
    assertThat(never.score()).isGreaterThanOrEqualTo(1);
    assertThat(never.lagScore()).isNull();
  }

  @Test
  void clockLagClosesAWindowAtATickInASilenceOfYears() {
    long[] times = {1050, 1060, 200_000_000_000L};
    Records records = new EventStream(times, new long[] {1350, 1360, times[2]}).records();
    Point point =
        sweep(records, Baselines.all().get(5)).stream()
            .filter(each -> each.value() == 300)
            .findFirst()
            .orElseThrow();
    assertThat(point.delayP50Millis()).isEqualTo(1400 - 1100);
    assertThat(point.late()).isZero();
  }

  @Test
  void aPolicyOnTheSystemsClockIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sweep(Records.of(5, 6), new Rule(record -> 1_800_000_000_000L)))
        .withMessageContainingAll("'rule'", "system's clock");
  }

  @Test
  void adwinFindsAShiftOfTheMeanAndNothingElse() {
    Adwin detector = new Adwin();
    Random random = new Random(1);
    int[] drifts =
        IntStream.range(0, 6000)
            .filter(i -> detector.drifts(random.nextDouble() / 2 + (i < 5000 ? 0 : 0.3), 0.002))
            .toArray();
    assertThat(drifts[0]).isBetween(5000, 5100);
  }

  @Test
  void adwinEmitsTheGreatestTimeMinusItsSkewOnlyAtADrift() {
    long[] now = {0};
    WatermarkManager manager = new WatermarkManager(0, WatermarkConfig.defaults(), () -> now[0]);
    BatchStrategy adwin = Baselines.all().get(4).create(manager);
    for (long time = 0; manager.currentWatermark() == NO_TIME && time < 20_000; time += 10) {
      now[0] = time + (time < 10_000 ? 500 : 100);
      adwin.process(new long[] {time}, 0, 1, new BatchResult());
    }
    assertThat(manager.lastEventTime()).isBetween(10_000L, 10_500L);
    assertThat(manager.currentWatermark()).isEqualTo(manager.lastEventTime() - 500);
  }

  @Test
  void oneTargetTakesTheLagAfterEachTimedRecordWithinItsPartition() {
    long[][] rows = {{0, 100}, {1, 9000}, {0, 70}, {0, NO_TIME}, {0, 200}, {0, 120}};
    Records records =
        Records.of(
            rows.length,
            2,
            (block, i) -> block.add((int) rows[i][0], rows[i][1], NO_TIME, 0, i, i));
    Job job = Job.reference(JOB.config().withMinAdvance(Duration.ZERO), 1).withBoundMillis(50);
    LateAgainstLag found =
        TradeoffMeter.atShare(
            records,
            job,
            new BigDecimal("0.25"),
            List.of(Baselines.FIXED, new Rule(record -> NO_TIME)));
    assertThat(List.of(found.timedRecords(), found.beyondCap(), found.recordsAtCap()))
        .containsExactly(5L, 1L, 5L);
    assertThat(found.bestFixed()).isEqualTo(new Bound(30, 1));
    assertThat(found.points())
        .contains(
            new LateAgainstLag.Point("k-slack", 2, (30 + 30) / 5.0, 0),
            new LateAgainstLag.Point("fixed", 1, 50, 30),
            new LateAgainstLag.Point("rule", 0, (100 + 100) / 5.0, 80));
  }
}
