package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.merge.BufferedWatermarks;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two partitions taken step by step, so that each interleaving is the one that the test names. */
class PartitionTest extends Fixture {
  private SharedMerge merge;
  private Partition<Event> a;
  private Partition<Event> b;
  private Runnable inSink = () -> {};

  @BeforeEach
  void createStrict() {
    create(STRICT, PerRecordStrategy::new);
  }

  private void create(WatermarkConfig config, StrategyFactory strategy) {
    merge = new SharedMerge(BufferedWatermarks.withIds(List.of(0, 1)), this::watermark);
    RecordSink<Event> sink =
        (partition, event) -> {
          sink(partition, event);
          inSink.run();
        };
    var settings =
        new PartitionSettings<>(
            config, strategy, Clocks.injected(clock::get), 3, 5, sink, this::late);
    a = new Partition<>(0, settings, merge);
    b = new Partition<>(1, settings, merge);
  }

  private static void offer(Partition<Event> partition, long... times) {
    for (long time : times) {
      assertThat(partition.inbox.offer(new Event(0, time), time)).isTrue();
    }
  }

  private static int offerTogether(Partition<Event> partition, long... times) {
    RecordArray<Event> records = new RecordArray<>(times.length + 1);
    for (int i = 0; i < times.length; i++) {
      records.set(i + 1, new Event(0, times[i]), times[i]);
    }
    return partition.inbox.offer(records, 1, times.length);
  }

  private static void work(Partition<Event> partition, long... times) throws Exception {
    offer(partition, times);
    partition.step();
  }

  private void idle(Partition<Event> partition) throws Exception {
    clock.addAndGet(TIMEOUT);
    partition.step();
    assertThat(partition.isIdle()).isTrue();
  }

  @Test
  void aWatermarkFollowsTheRecordsBeforeIt() throws Exception {
    work(a, 50);
    work(b, 10, 5, 20);
    assertThat(diary).containsExactly("p0 50", "p1 10", "late p1 5", "p1 20", "W 20");
    assertThat(merge.holdingBack()).contains(1);
    assertThat(b.delivered()).isEqualTo(3);
  }

  @Test
  void aDeliveredRecordIsLetGo() throws Exception {
    // Seven records in a queue of five, so that one batch wraps around its end.
    List<WeakReference<Event>> delivered = new ArrayList<>();
    for (int batch : new int[] {3, 3, 1}) {
      for (int i = 0; i < batch; i++) {
        delivered.add(new WeakReference<>(offered(delivered.size())));
      }
      a.step();
      System.gc();
      assertThat(delivered).allMatch(record -> record.refersTo(null));
    }
  }

  private Event offered(long time) {
    Event event = new Event(0, time);
    assertThat(a.inbox.offer(event, time)).isTrue();
    return event;
  }

  @Test
  void lateRecordsReachTheSinkUnlessThePolicyDropsThem() throws Exception {
    create(STRICT.withLatePolicy(LatePolicy.PROCESS_ALL), PerRecordStrategy::new);
    work(a, 10, 5);
    assertThat(diary).containsExactly("p0 10", "p0 5");
  }

  @Test
  void theQueueIsBoundedAndKeepsItsOrderAsItWraps() throws Exception {
    assertThat(offerTogether(a, 1, 2, 3, 4)).isEqualTo(4);
    a.step();
    assertThat(diary).hasSize(3);
    assertThat(offerTogether(a, 5, 6, 7, 8, 99)).isEqualTo(4);
    assertThat(a.inbox.offer(new Event(0, 99), 99)).isFalse();
    a.step();
    a.inbox.close();
    assertThat(a.inbox.offer(new Event(0, 99), 99)).isFalse();
    assertThat(offerTogether(a, 99)).isZero();
    a.step();
    assertThat(String.join("", diary).replace("p0 ", "")).isEqualTo("12345678");
    assertThat(a.inbox.accepted()).isEqualTo(8);
  }

  @Test
  void theTimeoutCountsFromTheStartAndThenFromTheLastTimedRecord() throws Exception {
    clock.set(START + TIMEOUT - 1);
    work(a, 50);
    b.step();
    assertThat(b.isIdle()).isFalse();
    clock.set(START + TIMEOUT);
    a.step();
    b.step();
    assertThat(a.isIdle()).isFalse();
    assertThat(b.isIdle()).isTrue();
    assertThat(diary).containsExactly("p0 50", "W 50");
  }

  @Test
  void aClockSetBackIsNoSilenceAndAHugeStepDoesNotWrap() throws Exception {
    clock.set(Long.MIN_VALUE);
    work(a, 1);
    b.step();
    assertThat(b.isIdle()).isFalse();
    clock.set(Long.MAX_VALUE);
    a.step();
    assertThat(a.isIdle()).isTrue();
  }

  @Test
  void withoutATimeoutNothingIdlesAndWithZeroAllDoes() throws Exception {
    create(STRICT.withoutIdleTimeout(), PerRecordStrategy::new);
    clock.set(Long.MAX_VALUE);
    a.step();
    assertThat(a.isIdle()).isFalse();

    create(STRICT.withIdleTimeout(Duration.ZERO), PerRecordStrategy::new);
    work(a, 1);
    assertThat(a.isIdle()).isFalse();
    a.step();
    assertThat(a.isIdle()).isTrue();
  }

  @Test
  void untimedRecordsNeitherKeepAPartitionActiveNorWakeIt() throws Exception {
    work(a, 10);
    clock.addAndGet(TIMEOUT);
    work(a, NO_TIME, NO_TIME, NO_TIME, NO_TIME);
    assertThat(a.isIdle()).isTrue();
    offerTogether(a, NO_TIME);
    work(a, NO_TIME);
    assertThat(a.isIdle()).isTrue();
    work(b, 99);
    assertThat(merge.currentWatermark()).isEqualTo(99);
    assertThat(a.delivered()).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void aTimedRecordQueuedBehindUntimedOnesPreventsIdling(int earlier) throws Exception {
    for (int i = 0; i < earlier; i++) {
      work(a, 1); // Turns the ring, so that the timed record lies on either side of its end.
    }
    clock.addAndGet(TIMEOUT);
    work(a, NO_TIME, NO_TIME, NO_TIME, NO_TIME, 7);
    assertThat(a.isIdle()).isFalse();
  }

  @Test
  void aSinkSlowerThanTheTimeoutIsNoSilence() throws Exception {
    inSink = () -> clock.addAndGet(10 * TIMEOUT);
    work(a, 1, 2, 3, 4);
    assertThat(a.isIdle()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRecordWakesItsPartitionAsItIsQueued(boolean together) throws Exception {
    idle(a);
    work(b, 100);
    if (together) {
      offerTogether(a, 99, 100);
    } else {
      offer(a, 99, 100);
    }
    assertThat(a.isIdle()).isFalse();
    work(b, 200);
    assertThat(merge.currentWatermark()).isEqualTo(100);
    work(a, 150);
    assertThat(diary)
        .containsExactly("p1 100", "W 100", "p1 200", "late p0 99", "p0 100", "p0 150", "W 150");
  }

  @Test
  void futureRecordsCountAsUntimedUntilTheClockCatchesUp() throws Exception {
    create(STRICT.withMaxFutureSkew(Duration.ZERO), PerRecordStrategy::new);
    clock.addAndGet(TIMEOUT);
    work(a, 9000, 9000, 9000, 9000);
    assertThat(a.isIdle()).isTrue();
    offer(a, 9000);
    assertThat(a.isIdle()).isTrue();

    clock.set(9500);
    work(b, 9500);
    a.step();
    assertThat(a.isIdle()).isFalse();
    assertThat(diary).endsWith("W 9500", "late p0 9000", "late p0 9000");
  }

  @Test
  void aRecordThatArrivesDuringASlowBatchIsNotTakenForFuture() throws Exception {
    create(STRICT.withMaxFutureSkew(Duration.ZERO), PerRecordStrategy::new);
    clock.addAndGet(TIMEOUT);
    inSink = () -> offer(a, clock.addAndGet(5000));
    work(a, NO_TIME);
    assertThat(a.isIdle()).isFalse();
  }

  @Test
  void theStrategyIsFlushedBeforeIdlingAndAtTheEnd() throws Exception {
    create(STRICT, HoldingStrategy::new);
    work(a, 70);
    idle(a);
    work(b, 40);
    b.finish();
    assertThat(merge.currentWatermark()).isEqualTo(40);
    a.finish();
    idle(b);
    assertThat(diary).containsExactly("p0 70", "p1 40", "W 40", "W 70");
    assertThat(merge.holdingBack()).isEmpty();
  }

  @Test
  void onlyAStrategyThatTrailsGetsEmptyBatchesAndEverFewer() throws Exception {
    WatermarkConfig config = STRICT.withoutIdleTimeout().withMinAdvance(Duration.ofMillis(5));
    create(config, PerRecordStrategy::new);
    work(a, 70, 75);
    assertThat(a.alarm.isDue(START + 59_999)).isFalse();

    create(config, HoldingStrategy::new);
    a.state.advanceTo(70);
    work(a, 76, 1);
    assertThat(a.alarm.isDue(START + 1)).isTrue();
    clock.addAndGet(300);
    a.step();
    assertThat(a.alarm.isDue(START + 599)).isFalse();
    assertThat(a.alarm.isDue(START + 600)).isTrue();
  }

  @Test
  void aSilentPartitionThatHoldsAnotherBackIsNamedOnceAMinute() throws Exception {
    create(STRICT.withoutIdleTimeout(), PerRecordStrategy::new);
    assertThat(b.alarm.isDue(clock.addAndGet(60_000))).isTrue();
    a.step();
    b.step();
    assertThat(log.lines).as("no partition is ahead").isEmpty();
    for (int second = 0; second < 90; second++) {
      work(a, clock.addAndGet(1000));
      b.step();
    }
    assertThat(log.lines)
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains("partition 1", "set idleTimeout"));
  }

  @Test
  void anAbortedBatchPublishesNoWatermark() throws Exception {
    idle(b);
    inSink = a::abort;
    work(a, 1, 2, 3);
    assertThat(diary).containsExactly("p0 1");
    assertThat(a.delivered()).isEqualTo(1);
  }

  @Test
  void aListenerThatThrewIsNotCalledAgain() {
    SharedMerge failing =
        new SharedMerge(
            BufferedWatermarks.withIds(List.of(0)),
            watermark -> {
              watermark(watermark);
              throw new IllegalStateException();
            });
    failing.announce();
    assertThat(failing.publish(0, 1)).isTrue();
    assertThat(failing.publish(0, 1)).isFalse();
    assertThatIllegalStateException().isThrownBy(failing::announce);
    failing.publish(0, 2);
    failing.announce();
    assertThat(diary).containsExactly("W 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"one record", "full batch", "hurry", "alarm", "close"})
  void aWaitingWorkerIsRousedBy(String cause) throws Exception {
    Call<Boolean> worker = Call.blocked(() -> a.inbox.awaitWork());
    switch (cause) {
      case "one record" -> offer(a, 1);
      case "full batch" -> offerTogether(a, 1, 2, 3);
      case "hurry" -> a.inbox.hurry();
      case "alarm" -> a.inbox.rouse();
      default -> a.inbox.close();
    }
    assertThat(worker.outcome().get()).isEqualTo(!cause.equals("close"));
  }

  @Test
  void aHurryLastsForOneWait() throws Exception {
    a.inbox.hurry();
    assertThat(a.inbox.awaitWork()).isTrue();
    Call<Boolean> worker = Call.blocked(() -> a.inbox.awaitWork());
    a.inbox.close();
    assertThat(worker.outcome().get()).isFalse();
  }
}
