package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.Harness.Form;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The future guard under the default settings. */
class FutureGuardTest {
  private static final long START = 1_773_489_600_000L;
  private static final long HOUR = 3_600_000;

  static Stream<String> names() {
    return Stream.concat(Strategies.names().stream(), Strategies.adaptiveNames().stream());
  }

  private static Harness start(String name) {
    return new Harness(name, WatermarkConfig.defaults(), StrategySettings.defaults());
  }

  @ParameterizedTest
  @MethodSource("names")
  void aSoundStreamCostsOneClockReadingAnHour(String name) {
    for (Form form : Form.values()) {
      for (int size : new int[] {1, 10, 1000}) {
        Harness subject = start(name);
        int batches = 0;
        for (long from = START; from < START + 9 * HOUR / 2; from += 500L * size, batches++) {
          long first = from;
          long[] times = LongStream.range(0, size).map(i -> first + 500 * i).toArray();
          assertThat(subject.batch(form, times[size - 1], times).future()).isZero();
        }
        // The rule of epoch goes by the clock.
        assertThat(subject.clockReads).isBetween(4, name.equals("epoch") ? batches : 5);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void aTimeInMicrosecondsMakesNoLaterRecordLate(String name) {
    Harness subject = start(name);
    assertThat(subject.batch(Form.SLICE, START, START, START * 1000).future()).isEqualTo(1);
    assertThat(subject.batch(Form.SLICE, START + 20, START + 1, START + 2).late()).isEmpty();
    assertThat(subject.manager.currentWatermark()).isLessThanOrEqualTo(START + 2);
  }
}
