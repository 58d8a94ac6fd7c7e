package io.tidemark.enginetests;

import static io.tidemark.enginetests.Agreement.assertAgreement;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FlinkTest {
  private static final int SEEDS = 25;
  private static final int RECORDS = 400;
  private static final long START = 1_700_000_000_000L;
  private static final Setup IDLING =
      Setup.of(WindowShape.tumbling(10), 0).withEmitInterval(10).withIdleTimeout(20);

  private final RealEngine flink = new FlinkOperators(/* taskForEach= */ false);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void splitsThatHoldEachOtherBack(WindowShape.Kind kind) throws Exception {
    List<Trial> trials =
        Seeded.trials(SEEDS, draw -> draw.trial(draw.fitfulPartitions(RECORDS), job(draw, kind)));
    assertAgreement(flink, trials, folder);
  }

  @ParameterizedTest
  @EnumSource
  void splitsThatGoIdleAndReturn(WindowShape.Kind kind) throws Exception {
    List<Trial> trials =
        Seeded.trials(
            SEEDS,
            draw ->
                draw.trial(
                    draw.fitfulPartitions(RECORDS),
                    job(draw, kind).withIdleTimeout(draw.between(1, 15))));
    assertAgreement(flink, trials, folder)
        .assertNoticesOneMillisecondOf("idle timeout", Setup::idleTimeout, Setup::withIdleTimeout);
  }

  @ParameterizedTest
  @EnumSource
  void windowsWithAllowedLateness(WindowShape.Kind kind) throws Exception {
    List<Trial> trials =
        Seeded.trials(
            SEEDS,
            draw ->
                draw.trial(
                    draw.fitfulPartitions(RECORDS),
                    job(draw, kind)
                        .withIdleTimeout(draw.between(0, 15))
                        .withAllowedLateness(draw.between(1, 6))));
    assertAgreement(flink, trials, folder)
        .assertNoticesOneMillisecondOf(
            "allowed lateness", Setup::allowedLateness, Setup::withAllowedLateness);
  }

  /**
   * The order in which the tasks' ticks reach the valve is chance, and the simulator takes the
   * worst.
   */
  @Test
  void tasksThatGoIdleAndReturn() throws Exception {
    RealEngine apart = new FlinkOperators(/* taskForEach= */ true);
    long real = 0;
    long predicted = 0;
    long inOneTask = 0;
    for (Trial trial :
        Seeded.trials(
            SEEDS,
            draw ->
                draw.trial(
                    draw.fitfulPartitions(RECORDS),
                    job(draw, WindowShape.Kind.TUMBLING).withIdleTimeout(draw.between(1, 15))))) {
      List<Integer> dropped = apart.run(trial).droppedLines();
      List<Integer> foreseen = new Predictor(apart, folder).predict(trial).droppedLines();
      assertThat(foreseen).as("%s", trial).containsAll(dropped);
      real += dropped.size();
      predicted += foreseen.size();
      inOneTask += flink.run(trial).droppedLines().size();
    }
    assertThat(real).isGreaterThan(inOneTask * 11 / 10).isGreaterThan(predicted * 9 / 10);
  }

  @Test
  void whenAllSplitsGoIdleAtOnceTheLeaderSetsTheWatermark() throws Exception {
    assertBothDrop(withAnEndToTheSilenceAt(START + 49));
    assertBothDrop(withAnEndToTheSilenceAt(START + 50), 4);
  }

  @Test
  void aSplitThatStartsLateHoldsTheWatermarkUntilItIsIdle() throws Exception {
    assertBothDrop(withASplitThatStartsAt(START + 39));
    assertBothDrop(withASplitThatStartsAt(START + 40), 4);
  }

  @ParameterizedTest
  @EnumSource
  void phonesOnAMobileNetwork(WindowShape.Kind kind) throws Exception {
    Setup job = Setup.of(Phones.windows(kind), 2).withEmitInterval(200).withIdleTimeout(400);
    assertAgreement(flink, Phones.atAnEdge(flink, Phones.stretch(0, 3000), job, folder), folder);
  }

  @Test
  void anIntervalJoin() throws Exception {
    List<Trial> trials =
        Seeded.trials(
            SEEDS,
            draw -> draw.trial(draw.fitfulPartitions(RECORDS / 2).inTwoPartitions(), join(draw)));
    assertAgreement(new FlinkJoins(/* temporal= */ false), trials, folder);
  }

  /** It keeps a late record, but may have let go of its version. Here each millisecond has one. */
  @Test
  void aTemporalJoin() throws Exception {
    List<Trial> trials =
        Seeded.trials(
            SEEDS,
            draw -> {
              Trace trace = new Trace();
              for (long clock = START; clock < START + RECORDS / 2; clock++) {
                trace.add(clock, clock, 1, "k");
                trace.add(Math.max(START, clock - draw.between(0, 20)), clock, 0, "k");
              }
              return draw.trial(trace, join(draw));
            });
    RealEngine join = new FlinkJoins(/* temporal= */ true);
    Predictor predictor = new Predictor(join, folder);
    for (Trial trial : trials) {
      List<Integer> dropped = join.run(trial).droppedLines();
      assertThat(predictor.predict(trial).droppedLines())
          .containsAll(dropped)
          .hasSizeLessThan(dropped.size() * 5 / 4);
      Trial longer = trial.with(trial.job().withBound(trial.job().bound() + 1));
      assertThat(dropped)
          .anyMatch(Predicate.not(predictor.predict(longer).droppedLines()::contains));
    }
  }

  private static Setup join(Seeded draw) {
    return Setup.of(null, draw.between(0, 6)).withEmitInterval(draw.between(0, 5));
  }

  private static Setup job(Seeded draw, WindowShape.Kind kind) {
    return Setup.of(draw.windows(kind).shiftedBy(draw.between(0, 9)), draw.between(0, 6))
        .withEmitInterval(draw.between(0, 5));
  }

  private static Trace withAnEndToTheSilenceAt(long arrival) {
    return new Trace()
        .add(START - 50, START, 0, "k")
        .add(START, START, 1, "k")
        .add(START - 40, arrival, 0, "k");
  }

  private static Trace withASplitThatStartsAt(long arrival) {
    return new Trace()
        .add(START, START, 0, "k")
        .add(START + 25, START + 25, 0, "k")
        .add(START, arrival, 1, "k");
  }

  private void assertBothDrop(Trace trace, Integer... lines) throws Exception {
    Trial trial = new Trial("idling", trace, IDLING);
    Outcome real = flink.run(trial);
    assertThat(real.droppedLines()).containsExactly(lines);
    assertThat(new Predictor(flink, folder).predict(trial)).isEqualTo(real);
  }
}
