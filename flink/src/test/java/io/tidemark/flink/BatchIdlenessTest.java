package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.flink.Subtask.CONFIG;
import static io.tidemark.flink.Subtask.spec;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.runtime.metrics.TimerGauge;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;

class BatchIdlenessTest {
  @Test
  void itFlushesAndIdlesAfterTheTimeoutAndWakesBeforeItsNextRecord() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG).withStrategy("epoch"))) {
      subtask.waitUntil(150).batch(100).batch(120).waitUntil(1199);
      assertThat(subtask.drain()).containsExactly("100", "wm 89", "120");
      assertThat(subtask.waitUntil(1200).drain()).containsExactly("wm 109", "idle");
      assertThat(subtask.metrics().idleSplits).isEqualTo(1);
      assertThat(subtask.batch(1100).drain()).containsExactly("active", "1100");
    }
  }

  @Test
  void emptyUntimedAndFutureBatchesAreSilenceAndAFirstBatchIsLongAwaited() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withMaxFutureSkew(ofMillis(1))))) {
      subtask.waitUntil(14_999).batch().batch(NO_TIME, 90_000).waitUntil(15_000);
      assertThat(subtask.batch(NO_TIME).drain())
          .containsExactly("untimed", "90000", "idle", "untimed");
    }
  }

  @Test
  void afterAnOutageItHoldsItsWatermarkForTheOtherSubtasks() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG))) {
      subtask.batch(100).waitUntil(5000).batch(101, 4900).waitUntil(9000);
      assertThat(subtask.drain()).containsExactly("100", "wm 89", "idle", "active", "101", "4900");
      assertThat(subtask.waitUntil(10_400).drain()).containsExactly("wm 4889", "idle");
      assertThat(subtask.metrics().atRisk.getCount()).isEqualTo(1);
    }
  }

  @Test
  void backpressureIsNotSilence() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG))) {
      subtask.batch(100).waitUntil(200).drain();
      TimerGauge blocked =
          subtask
              .getEnvironment()
              .getMetricGroup()
              .getIOMetricGroup()
              .getSoftBackPressuredTimePerSecond();
      blocked.markStart();
      subtask.waitUntil(50_000);
      blocked.markEnd();
      assertThat(subtask.waitUntil(50_999).drain()).isEmpty();
      assertThat(subtask.waitUntil(51_000).drain()).containsExactly("idle");
    }
  }

  @Test
  void theLongestTimeoutDoesNotWrap() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withIdleTimeout(ofMillis(Long.MAX_VALUE))))) {
      subtask.setProcessingTime(200_000_000);
      assertThat(subtask.drain()).isEmpty();
    }
  }

  @Test
  void upstreamStatusPassesButCannotSilenceRecords() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withoutIdleTimeout()))) {
      subtask.setProcessingTime(1_000_000);
      assertThat(subtask.drain()).isEmpty();
      subtask.processWatermarkStatus(WatermarkStatus.IDLE);
      subtask.processWatermarkStatus(WatermarkStatus.ACTIVE);
      subtask.processWatermarkStatus(WatermarkStatus.IDLE);
      subtask.batch(100).processWatermarkStatus(WatermarkStatus.ACTIVE);
      assertThat(subtask.drain())
          .containsExactly("idle", "active", "idle", "active", "100", "wm 89");
    }
  }

  @Test
  void anIdleStreamWakesToEnd() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG))) {
      subtask.processWatermarkStatus(WatermarkStatus.IDLE);
      subtask.endInput();
      assertThat(subtask.drain()).containsExactly("idle", "active", "end");
    }
  }
}
