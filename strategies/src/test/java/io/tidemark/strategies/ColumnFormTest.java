package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.Harness.Form;
import io.tidemark.strategies.Harness.Outcome;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every strategy owes to columns and time units, beyond the verdicts of the contract. */
class ColumnFormTest {
  private static final StrategySettings SCALAR =
      StrategySettings.defaults().withKernel(KernelChoice.SCALAR);
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ofMillis(10))
          .withMaxFutureSkew(Duration.ofMillis(9000));

  static List<String> names() {
    return Stream.concat(Strategies.names().stream(), Strategies.adaptiveNames().stream()).toList();
  }

  @ParameterizedTest
  @MethodSource("names")
  void aRunOfNullsMayFillAWordOrAChunkAtEitherEnd(String name) {
    int[][] runs = {{0, 1}, {0, 64}, {0, 1100}, {1000, 2048}, {1024, 2100}, {0, 2100}, {63, 65}};
    // Late and future records lie beside every run, so that a stand-in would be late or future too.
    long[] pattern = LongStream.range(0, 2100).map(i -> i % 3 == 0 ? i - 500 : i).toArray();
    for (int[] run : runs) {
      for (long neighbour : new long[] {-5000, 10_000}) {
        long[] times = pattern.clone();
        times[Math.max(0, run[0] - 1)] = neighbour;
        times[Math.min(2099, run[1])] = neighbour;
        Arrays.fill(times, run[0], run[1], NO_TIME);
        Harness array = new Harness(name, CONFIG, SCALAR);
        Harness column = new Harness(name, CONFIG, SCALAR);
        array.manager.advanceTo(-100);
        column.manager.advanceTo(-100);

        column.strategy.process(Columns.withNulls(times, 8000), column.result);

        assertThat(column.outcome()).isEqualTo(array.batch(Form.SLICE, 0, times));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void aBufferCutShortAfterWrappingChangesNothing(String name) {
    Harness subject = new Harness(name, CONFIG, SCALAR);
    subject.batch(Form.SLICE, 0, 1000);
    Outcome before = subject.batch(Form.SLICE, 0, 5);
    ByteBuffer values = ByteBuffer.allocate(3000 * Long.BYTES).putLong(0, 5000);
    ByteBuffer validity = ByteBuffer.allocate(375).put(0, (byte) 1);
    for (ByteBuffer cut : new ByteBuffer[] {values, validity}) {
      TimeColumn column = new TimeColumn().wrap(values.clear(), 0, 3000, validity.clear(), 0);
      cut.limit(cut.limit() - 1);
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> subject.strategy.process(column, subject.result));
      assertThat(subject.outcome()).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void anotherBufferForEachBatchAllocatesNothing(String name) {
    Harness subject = new Harness(name, CONFIG, SCALAR);
    ByteBuffer[] buffers = {
      ByteBuffer.allocate(800),
      ByteBuffer.allocateDirect(800).order(ByteOrder.LITTLE_ENDIAN),
      ByteBuffer.allocateDirect(800).asReadOnlyBuffer()
    };
    ByteBuffer validity = ByteBuffer.allocate(14).putLong(0, -3);
    ByteBuffer filter = ByteBuffer.allocateDirect(14);
    TimeColumn column = new TimeColumn();
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int batch = 0; batch < 900; batch++) {
      if (batch == 300) {
        before = threads.getCurrentThreadAllocatedBytes();
      }
      subject.strategy.process(
          column.wrap(buffers[batch % 3], 0, 100, validity, 5), subject.result);
      subject.result.writeKeepMask(LatePolicy.DROP, filter, 3);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2000);
  }

  @ParameterizedTest
  @MethodSource("names")
  void aStateIsRefusedInAnyOtherUnit(String name) {
    for (TimeUnit saved : Harness.UNITS) {
      Harness original = new Harness(name, CONFIG.withTimeUnit(saved), SCALAR);
      original.batch(Form.SLICE, 0, 1000, 2000);
      long[] state = original.strategy.saveState();
      for (TimeUnit read : Harness.UNITS) {
        var strategy = new Harness(name, CONFIG.withTimeUnit(read), SCALAR).strategy;
        if (read == saved) {
          strategy.restoreState(state);
          assertThat(strategy.saveState()).isEqualTo(state);
        } else {
          assertThatIllegalArgumentException()
              .isThrownBy(() -> strategy.restoreState(state))
              .withMessageContainingAll(saved.name(), read.name());
        }
      }
    }
  }

  @Test
  void aThresholdTooLongForTheUnitIsRefusedByName() {
    StrategySettings settings = SCALAR.withThreshold(Duration.ofDays(300 * 365));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Harness("conditional", CONFIG.withTimeUnit(NANOSECONDS), settings))
        .withMessageStartingWith("threshold");
  }
}
