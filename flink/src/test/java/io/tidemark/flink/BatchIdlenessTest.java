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
      subtask.setProcessingTime(500);
      subtask.batch(100).batch(200).setProcessingTime(1499);
      assertThat(subtask.drain()).containsExactly("100", "wm 89", "200");
      subtask.setProcessingTime(1500);
      assertThat(subtask.drain()).containsExactly("wm 189", "idle");
      subtask.batch(195).setProcessingTime(2500);
      assertThat(subtask.drain()).containsExactly("active", "195", "idle");
    }
  }

  @Test
  void emptyUntimedAndFutureBatchesAreSilence() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG.withMaxFutureSkew(ofMillis(1))))) {
      subtask.setProcessingTime(999);
      subtask.batch().batch(NO_TIME, 9000).setProcessingTime(1000);
      assertThat(subtask.batch(NO_TIME).drain())
          .containsExactly("untimed", "9000", "idle", "untimed");
    }
  }

  @Test
  void backpressureIsNotSilence() throws Exception {
    try (Subtask subtask = Subtask.start(spec(CONFIG))) {
      TimerGauge blocked =
          subtask
              .getEnvironment()
              .getMetricGroup()
              .getIOMetricGroup()
              .getSoftBackPressuredTimePerSecond();
      blocked.markStart();
      subtask.setProcessingTime(5000);
      blocked.markEnd();
      subtask.setProcessingTime(5999);
      assertThat(subtask.drain()).isEmpty();
      subtask.setProcessingTime(7000);
      assertThat(subtask.drain()).containsExactly("idle");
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
