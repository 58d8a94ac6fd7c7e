package io.tidemark.core;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.partition.Coordinator;
import io.tidemark.core.partition.PartitionStateManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TimeUnitTest {
  private static final WatermarkConfig MILLIS = WatermarkConfig.defaults();
  private static final WatermarkConfig MICROS = MILLIS.withTimeUnit(MICROSECONDS);
  private static final WatermarkConfig NANOS = MILLIS.withTimeUnit(NANOSECONDS);
  private static final Duration FIVE = Duration.ofSeconds(5);

  @Test
  void durationsKeepTheirLengthInAnyOrderOfCalls() {
    WatermarkConfig first = MICROS.withMaxLateness(FIVE).withMaxFutureSkew(FIVE);
    assertThat(MILLIS.withMaxLateness(FIVE).withMaxFutureSkew(FIVE).withTimeUnit(MICROSECONDS))
        .isEqualTo(first)
        .hasSameHashCodeAs(first)
        .hasToString(
            "WatermarkConfig[maxLateness=PT5S, minAdvance=PT0.1S, latePolicy=PROCESS_WITH_WARNING,"
                + " idleTimeout=off, maxFutureSkew=PT5S, timeUnit=MICROSECONDS]");
    assertThat(first.maxLatenessUnits()).isEqualTo(5_000_000);
    assertThat(NANOS.minAdvanceUnits()).isEqualTo(100_000_000);
    assertThat(NANOS.withTimeUnit(MILLISECONDS)).isEqualTo(MILLIS);
    WatermarkConfig zeros =
        MILLIS.withMaxLateness(Duration.ZERO).withMinAdvance(Duration.ZERO).withoutIdleTimeout();
    assertThat(zeros.withTimeUnit(NANOSECONDS)).isNotEqualTo(zeros);
  }

  @Test
  void refusesWhatTheUnitCannotHoldNamingTheField() {
    Duration longest = Duration.ofNanos(Long.MAX_VALUE);
    assertThat(NANOS.withMaxLateness(longest).maxLateness()).isEqualTo(longest);
    assertRefused("maxLateness", () -> NANOS.withMaxLateness(longest.plusNanos(1)));
    assertRefused("minAdvance", () -> MICROS.withMinAdvance(Duration.ofNanos(1500)));
    WatermarkConfig fine = MICROS.withMaxFutureSkew(Duration.ofNanos(1000));
    assertRefused("maxFutureSkew", () -> fine.withTimeUnit(MILLISECONDS));
    WatermarkConfig ages = MILLIS.withIdleTimeout(Duration.ofDays(300 * 365));
    assertRefused("idleTimeout", () -> ages.withTimeUnit(NANOSECONDS));
    assertRefused("timeUnit", () -> MILLIS.withTimeUnit(SECONDS));
    assertRefused("Flink", () -> MICROS.requireMillis("Flink"));
    assertThat(MILLIS.requireMillis("Flink")).isSameAs(MILLIS);
  }

  @Test
  void theGuardConvertsTheClockAndNeverWraps() {
    WatermarkManager manager = new WatermarkManager(0, NANOS.withMaxFutureSkew(FIVE), () -> 1000);
    assertThat(manager.update(6_000_000_001L)).isFalse();
    assertThat(manager.update(6_000_000_000L)).isTrue();
    assertThat(manager.currentWatermark()).isEqualTo(-54_000_000_000L);
    assertThat(manager.futureLimit(-7000)).isEqualTo(-2_000_000_000L);
    assertThat(manager.futureLimit(Long.MAX_VALUE / 999_999)).isEqualTo(Long.MAX_VALUE);
    assertThat(manager.futureLimit(Long.MIN_VALUE / 999_999)).isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void thePresentIsNotFutureOnTheSystemClock() {
    WatermarkConfig strict = MICROS.withMaxFutureSkew(Duration.ZERO);
    WatermarkManager manager = new WatermarkManager(0, strict);
    var partition = new PartitionStateManager(0, strict, PerRecordStrategy::new);
    for (int i = 0; i < 50; i++) {
      long present = MICROSECONDS.convert(Duration.between(Instant.EPOCH, Instant.now()));
      manager.update(present);
      partition.processRecord(present);
      manager.update(present + 3_600_000_000L);
    }
    assertThat(manager.metrics().future()).isEqualTo(50);
    assertThat(partition.metrics().future()).isZero();
  }

  @Test
  void aCoordinatorIdlesByItsClockAndNeverEarly() throws Exception {
    AtomicLong clock = new AtomicLong();
    AtomicLong merged = new AtomicLong();
    try (Coordinator<Long> coordinator =
        Coordinator.<Long>builder(time -> 0, time -> time)
            .partitions(2)
            .config(MICROS.withIdleTimeout(Duration.ofNanos(1_500_000)))
            .clock(clock::get)
            .onWatermark(merged::set)
            .start((partition, time) -> {})) {
      coordinator.submit(70_000_000L);
      clock.set(1);
      coordinator.awaitDelivered();
      assertThat(merged).hasValue(0);
      clock.set(2);
      coordinator.awaitDelivered();
      assertThat(merged).hasValue(10_000_000);
    }
  }

  @Test
  void aPartitionsCheckpointHasAUnitEvenIfItsStrategyHasNone() {
    StrategyFactory unaware = manager -> (times, offset, length, result) -> {};
    long[] state = new PartitionStateManager(0, MICROS, unaware).saveState();
    var inMillis = new PartitionStateManager(0, MILLIS, unaware);
    assertRefused("the state was saved in MICROSECONDS", () -> inMillis.restore(5, state));
    assertThat(inMillis.currentWatermark()).isEqualTo(EventTime.NO_TIME);
    var inMicros = new PartitionStateManager(0, MICROS, unaware);
    inMicros.restore(5, state);
    assertThat(inMicros.currentWatermark()).isEqualTo(5);
  }

  @Test
  void theUnitIsSerialised() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(NANOS);
    }
    assertThat(read(new ByteArrayInputStream(bytes.toByteArray()))).isEqualTo(NANOS);
  }

  private static Object read(InputStream bytes) throws Exception {
    try (ObjectInputStream in = new ObjectInputStream(bytes)) {
      return in.readObject();
    }
  }

  private static void assertRefused(String start, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageStartingWith(start);
  }
}
