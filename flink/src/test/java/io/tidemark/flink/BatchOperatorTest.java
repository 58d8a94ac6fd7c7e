package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.flink.Subtask.CONFIG;
import static io.tidemark.flink.Subtask.spec;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BatchOperatorTest {
  @Test
  void theWatermarkFollowsItsRecordsAndLateOnesAreSetAside() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG))) {
      subtask.batch().batch(NO_TIME).batch(100, 89, NO_TIME, 90, 200).batch(195);
      assertThat(subtask.drain())
          .containsExactly("untimed", "100", "untimed", "90", "200", "wm 189", "195");
      assertThat(subtask.late()).containsExactly(89L);
      assertThat(subtask.counts()).containsExactly(1L, 1L, 0L);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PROCESS_WITH_WARNING", "PROCESS_ALL"})
  void otherPoliciesKeepLateRecordsInTheMainOutputToo(LatePolicy policy) throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withLatePolicy(policy)))) {
      assertThat(subtask.batch(100, 89, 95).drain()).containsExactly("100", "89", "95", "wm 89");
      assertThat(subtask.late()).containsExactly(89L);
      assertThat(subtask.counts()).containsExactly(1L, 0L, 0L);
    }
  }

  @ParameterizedTest
  @MethodSource("io.tidemark.strategies.Strategies#names")
  void itGivesTheChosenStrategysAnswers(String name) throws Exception {
    StrategySettings settings = StrategySettings.defaults().withSampleEvery(3);
    try (Subtask subtask = Subtask.start(spec(CONFIG).withStrategy(name, settings))) {
      WatermarkManager manager = new WatermarkManager(0, CONFIG, subtask::getProcessingTime);
      BatchStrategy alone = Strategies.factory(name, settings).create(manager);
      BatchResult result = new BatchResult();
      List<Long> late = new ArrayList<>();
      Random random = new Random(2);
      for (long front = 0; front < 2000; front += 20) {
        long[] times = random.longs(random.nextInt(200), front, front + 50).toArray();
        subtask.setProcessingTime(front / 4);
        subtask.batch(times);
        alone.process(times, 0, times.length, result);
        for (int i = result.nextLate(0); i >= 0; i = result.nextLate(i + 1)) {
          late.add(times[i]);
        }
      }
      assertThat(subtask.late()).isNotEmpty().isEqualTo(late);
      assertThat(subtask.drain())
          .filteredOn(event -> event.startsWith("wm"))
          .endsWith("wm " + (manager.currentWatermark() - 1));
    }
  }

  @Test
  void theAssignerIsOfferedTheBatchsTimestamp() throws Exception {
    var inheriting = BatchWatermarks.of(CONFIG, (record, batchTime) -> batchTime, Subtask.LATE);
    try (Subtask subtask = Subtask.start(inheriting)) {
      subtask.processElement(new StreamRecord<>(List.of(1L, 2L), 70));
      assertThat(subtask.batch(3).drain()).containsExactly("70", "70", "wm 59", "untimed");
    }
  }

  @Test
  void aFutureRecordPassesAndMovesNothing() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withMaxFutureSkew(ofMillis(50))))) {
      subtask.setProcessingTime(100);
      assertThat(subtask.batch(151, 100, 150).drain())
          .containsExactly("151", "100", "150", "wm 139");
      assertThat(subtask.counts()).containsExactly(0L, 0L, 1L);
    }
  }

  @Test
  void nothingWrapsAndTheLastTimeDoesNotEndTheStream() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withMaxLateness(ZERO)))) {
      assertThat(subtask.batch(NO_TIME + 1).drain()).containsExactly("" + (NO_TIME + 1));
      assertThat(subtask.batch(NO_TIME + 2).drain()).endsWith("wm " + (NO_TIME + 1));
      assertThat(subtask.batch(Long.MAX_VALUE).drain()).endsWith("wm " + (Long.MAX_VALUE - 1));
      assertThat(subtask.batch(Long.MAX_VALUE).drain()).containsExactly("" + Long.MAX_VALUE);
    }
  }

  @Test
  void onlyTheLastUpstreamWatermarkPassesAndAHeldTimeGoesFirst() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG).withStrategy("epoch"))) {
      subtask.batch(100).batch(200).processWatermark(Long.MAX_VALUE - 1);
      assertThat(subtask.drain()).containsExactly("100", "wm 89", "200");
      subtask.processWatermark(Long.MAX_VALUE);
      assertThat(subtask.drain()).containsExactly("wm 189", "end");
      subtask.endInput();
      subtask.setProcessingTime(5000);
      assertThat(subtask.drain()).isEmpty();
    }
  }

  @Test
  void anUnknownStrategyIsRefusedBeforeTheJobIsBuilt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> spec(CONFIG).withStrategy("fastest"))
        .withMessageContaining("fastest");
  }
}
