package io.tidemark.flink;

import static io.tidemark.flink.Subtask.CONFIG;
import static io.tidemark.flink.Subtask.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.tasks.TestProcessingTimeService;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;

/** The batch operator behind an input that may mix splits. */
class BatchInputTest {
  private static final BatchWatermarks<Long> FOLLOWING = spec(CONFIG).followingInput();

  private final StreamExecutionEnvironment env = new StreamExecutionEnvironment().setParallelism(2);

  private DataStream<List<Long>> batches(WatermarkStrategy<Long> strategy) {
    return env.fromSource(new NumberSequenceSource(0, 9), strategy, "source")
        .map(List::of, Types.LIST(Types.LONG));
  }

  @Test
  void aJobWithoutWatermarksMustChoose() {
    DataStream<List<Long>> with = batches(RecordWatermarks.periodic(CONFIG));
    DataStream<List<Long>> without =
        batches(WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((time, old) -> time));
    BatchWatermarks<Long> open =
        BatchWatermarks.of(WatermarkConfig.defaults(), (time, batchTime) -> time, Subtask.LATE);
    for (DataStream<List<Long>> unknown :
        List.of(
            without,
            with.union(without),
            without.assignTimestampsAndWatermarks(open.forSource()))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> open.applyTo(unknown))
          .withMessageContainingAll("forSource()", "asOnePartition()", "followingInput()");
      assertThat(open.asOnePartition().withStrategy("epoch").applyTo(unknown)).isNotNull();
    }
    assertThat(BatchInput.of(with.rebalance())).isEqualTo(BatchInput.WATERMARKED);
    assertThat(BatchInput.of(env.fromData(1L))).isEqualTo(BatchInput.ONE_PARTITION);
    env.setRuntimeMode(RuntimeExecutionMode.BATCH);
    assertThat(BatchInput.of(without)).isEqualTo(BatchInput.ONE_PARTITION);
  }

  @Test
  void wNeverPassesTheInputsWatermarkAndARecordIsLateOnlyBelowBoth() throws Exception {
    try (Subtask subtask = Subtask.start(FOLLOWING)) {
      subtask.batch(900).batch(100).processWatermark(new Watermark(89));
      subtask.batch(90, 89).processWatermark(new Watermark(5000));
      subtask.batch(890, 889);
      assertThat(subtask.drain()).containsExactly("900", "100", "wm 89", "90", "wm 889", "890");
      assertThat(subtask.late()).containsExactly(89L, 889L);
      assertThat(subtask.counts()).containsExactly(2L, 2L, 0L);
    }
  }

  @Test
  void anInputWhoseWatermarkStandsStillIsNamedEvenIfNoRecordComes() throws Exception {
    List<String> log = new ArrayList<>();
    TestProcessingTimeService service = new TestProcessingTimeService();
    service.setCurrentTime(0);
    var io = UnregisteredMetricGroups.createUnregisteredTaskMetricGroup().getIOMetricGroup();
    try (OperatorTimers timers = new OperatorTimers(CONFIG, service, io, log::add)) {
      timers.start(() -> timers.warnOfStall(EventTime.NO_TIME, EventTime.NO_TIME));
      for (long time = 0; time < 100_000; time += 1000) {
        service.setCurrentTime(time);
      }
    }
    assertThat(log).singleElement().asString().contains("idleTimeout on the source");
  }

  @Test
  void aRestoreGoesOnFromTheWatermarkThatWasEmitted() throws Exception {
    try (Subtask first = Subtask.start(FOLLOWING)) {
      first.batch(900).processWatermark(new Watermark(89));
      try (Subtask second = Subtask.start(FOLLOWING, 1, 0, first.snapshot(1, 1))) {
        second.batch(950).batch(90, 89).processWatermark(new Watermark(50));
        assertThat(second.drain()).containsExactly("wm 89", "950", "90");
      }
    }
  }

  @Test
  void itIsIdleOnlyWithItsInputAndAfterItsOwnTimeoutPassesThatsWatermarkOn() throws Exception {
    try (Subtask subtask = Subtask.start(FOLLOWING)) {
      subtask.processWatermark(new Watermark(89));
      subtask.waitUntil(20_000);
      subtask.processWatermarkStatus(WatermarkStatus.IDLE);
      subtask.batch(20_000).processWatermarkStatus(WatermarkStatus.ACTIVE);
      assertThat(subtask.drain()).containsExactly("wm 89", "idle", "20000", "active");
    }
  }
}
