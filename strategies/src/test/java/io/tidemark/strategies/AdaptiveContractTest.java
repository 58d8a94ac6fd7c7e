package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.EventTime;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkMetrics;
import io.tidemark.strategies.Harness.Form;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each strategy that chooses its own bound must do, whatever bound it chooses. */
class AdaptiveContractTest {
  private static final StrategySettings SETTINGS = StrategySettings.defaults().withLateShare(0.05);
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults().withMinAdvance(Duration.ZERO).withLatePolicy(LatePolicy.DROP);
  private static final List<Form> FORMS = List.of(Form.values());
  private static final long[] EXTREMES = {NO_TIME + 1, NO_TIME + 9, -1, 0, Long.MAX_VALUE};

  static List<String> names() {
    return Strategies.adaptiveNames();
  }

  @ParameterizedTest
  @MethodSource("names")
  void followsTheManagersRulesWithItsBoundHoweverTheStreamIsCutOrRestored(String name) {
    for (int seed = 0; seed < 24; seed++) {
      Random random = new Random(seed);
      WatermarkConfig config = config(seed);
      long[] times = stream(random, seed % 4 == 3);
      Harness single = new Harness(name, config, SETTINGS);
      List<Integer> expected = judgeByTheRules(single, times);

      Harness cut = new Harness(name, config, SETTINGS);
      List<Integer> late = new ArrayList<>();
      for (int from = 0, to; from < times.length; from = to) {
        Harness next = new Harness(name, config, SETTINGS);
        next.manager.advanceTo(cut.manager.currentWatermark());
        next.strategy.restoreState(cut.strategy.saveState());
        cut = next;
        to = Math.min(times.length, from + random.nextInt(random.nextBoolean() ? 9 : 300));
        Form form = FORMS.get(random.nextInt(FORMS.size()));
        for (int index : cut.batch(form, 0, Arrays.copyOfRange(times, from, to)).late()) {
          late.add(from + index);
        }
        assertThat(cut.result.updates()).isLessThanOrEqualTo(1);
        assertThat(cut.clockReads).isLessThanOrEqualTo(1);
      }
      assertThat(late).as("seed " + seed).isEqualTo(expected);
      assertThat(cut.manager.currentWatermark()).isEqualTo(single.manager.currentWatermark());
      assertThat(cut.strategy.saveState()).isEqualTo(single.strategy.saveState());
    }
  }

  /** Gives one record a batch, and holds each step to the rules in unbounded integers. */
  private static List<Integer> judgeByTheRules(Harness subject, long[] times) {
    WatermarkConfig config = subject.manager.config();
    List<Integer> late = new ArrayList<>();
    long watermark = NO_TIME;
    long last = NO_TIME;
    long future = 0;
    for (int i = 0; i < times.length; i++) {
      long bound = ((AdaptiveStrategy) subject.strategy).currentBound();
      if (times[i] > subject.manager.futureLimit(0)) {
        future++;
      } else if (times[i] != NO_TIME) {
        last = times[i];
        long candidate = EventTime.minus(last, bound);
        BigInteger step = BigInteger.valueOf(candidate).subtract(BigInteger.valueOf(watermark));
        if (watermark == NO_TIME
            || step.compareTo(BigInteger.valueOf(config.minAdvanceUnits())) > 0) {
          watermark = candidate;
        }
        if (last < watermark) {
          late.add(i);
        }
      }
      subject.strategy.process(times, i, 1, subject.result);
      var expected = new WatermarkMetrics(watermark, last, late.size(), late.size(), future);
      if (bound < 0
          || bound > config.maxLatenessUnits()
          || !expected.equals(subject.manager.metrics())) {
        throw new AssertionError(
            "record "
                + i
                + ", bound "
                + bound
                + ": "
                + subject.manager.metrics()
                + ", not "
                + expected);
      }
    }
    return late;
  }

  private static WatermarkConfig config(int seed) {
    WatermarkConfig config = CONFIG.withMinAdvance(ofMillis(seed % 2 == 0 ? 0 : 25));
    return switch (seed / 4) {
      case 0 -> config;
      case 1 -> config.withMaxLateness(ofMillis(150));
      case 2 -> config.withMaxLateness(ofMillis(Long.MAX_VALUE));
      case 3 -> config.withMaxFutureSkew(Duration.ofSeconds(50));
      case 4 -> config.withMaxLateness(Duration.ZERO);
      default -> config.withTimeUnit(TimeUnit.NANOSECONDS).withMinAdvance(Duration.ofNanos(3));
    };
  }

  private static long[] stream(Random random, boolean extreme) {
    long[] times = new long[1100];
    for (int i = 0; i < times.length; i++) {
      int draw = random.nextInt(200);
      times[i] = 20L * i - 9000 - random.nextInt(i / 400 % 2 == 0 ? 100 : 900);
      if (draw < 4) {
        times[i] = NO_TIME;
      } else if (draw == 4 && i > 1000) {
        times[i] = 60_000;
      } else if (draw < 8 && extreme) {
        times[i] = EXTREMES[random.nextInt(EXTREMES.length - (i < 900 ? 1 : 0))];
      }
    }
    return times;
  }

  @ParameterizedTest
  @MethodSource("names")
  void refusesAStateOfAnotherKindOrUnitOrADamagedOneAndChangesNothing(String name) {
    Harness subject = new Harness(name, CONFIG, SETTINGS);
    subject.batch(Form.SLICE, 0, stream(new Random(1), false));
    long[] state = subject.strategy.saveState();
    List<long[]> wrong = new ArrayList<>(List.of(new long[7], new long[state.length]));
    wrong.add(
        new Harness(name, CONFIG.withTimeUnit(TimeUnit.MICROSECONDS), SETTINGS)
            .strategy.saveState());
    for (int at : new int[] {2, state.length - 3, state.length - 1}) {
      long[] damaged = new Harness(name, CONFIG, SETTINGS).strategy.saveState();
      damaged[at] = -1;
      wrong.add(damaged);
    }
    for (long[] other : wrong) {
      assertThatIllegalArgumentException().isThrownBy(() -> subject.strategy.restoreState(other));
      assertThat(subject.strategy.saveState()).isEqualTo(state);
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void judgesByAWatermarkThatAnotherWriterHasRaised(String name) {
    Harness subject = new Harness(name, CONFIG, SETTINGS);
    subject.manager.advanceTo(500);
    assertThat(subject.batch(Form.SLICE, 0, 100, 499, 500).late()).containsExactly(0, 1);
    assertThat(subject.manager.currentWatermark()).isEqualTo(500);
  }

  @ParameterizedTest
  @MethodSource("names")
  void allocatesNothing(String name) {
    Harness subject = new Harness(name, CONFIG, SETTINGS);
    long[] times = LongStream.range(0, 40_000).map(i -> i % 7 == 0 ? i - i % 501 : i).toArray();
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int batch = 0; batch < 2000; batch++) {
      if (batch == 1000) {
        before = threads.getCurrentThreadAllocatedBytes();
      }
      subject.strategy.process(times, batch * 20, 20, subject.result);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2000);
  }

  @Test
  void theRivalsBoundsAreTheGreatestDisorderAndAQuantileOfTheLastThousand() {
    Harness slack = new Harness("k-slack", CONFIG, SETTINGS);
    Harness sliding = new Harness("sliding-quantile", CONFIG, SETTINGS);
    Random random = new Random(5);
    long[] disorders = new long[2500];
    for (int i = 0; i < disorders.length; i++) {
      disorders[i] = i == 0 ? 0 : random.nextInt(i < 700 ? 5000 : 40);
      slack.batch(Form.SLICE, 0, -disorders[i]);
      sliding.batch(Form.SLICE, 0, -disorders[i]);
      if (i % 37 == 0) {
        long[] window = Arrays.stream(disorders, Math.max(0, i - 999), i + 1).sorted().toArray();
        assertThat(((AdaptiveStrategy) sliding.strategy).currentBound())
            .isEqualTo(window[window.length - 1 - window.length / 20]);
        assertThat(((AdaptiveStrategy) slack.strategy).currentBound())
            .isEqualTo(Arrays.stream(disorders).max().orElseThrow());
      }
    }
  }
}
