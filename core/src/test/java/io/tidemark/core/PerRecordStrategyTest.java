package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference's counts. Its verdicts are checked further by the contract of all strategies. */
class PerRecordStrategyTest {
  private static final long[] PADDED = {-1, 100, NO_TIME, 89, 1001, 95, 90, 1000, 200};

  private final WatermarkManager manager =
      new WatermarkManager(
          0,
          WatermarkConfig.defaults()
              .withMaxLateness(Duration.ofMillis(10))
              .withMaxFutureSkew(Duration.ZERO),
          () -> 1000);
  private final BatchStrategy strategy = new PerRecordStrategy(manager);
  private final BatchResult result = new BatchResult();

  @ParameterizedTest
  @ValueSource(strings = {"slice", "array list", "linked list"})
  @SuppressWarnings("JdkObsolete") // The point is a list without random access.
  void updatesWithEachUsableTimeAndThenJudgesIt(String form) {
    List<Long> list = Arrays.stream(PADDED).skip(1).boxed().toList();
    switch (form) {
      case "slice" -> strategy.process(PADDED, 1, list.size(), result);
      case "array list" -> strategy.process(list, Long::longValue, result);
      case "linked list" -> strategy.process(new LinkedList<>(list), Long::longValue, result);
      default -> throw new AssertionError(form);
    }
    assertThat(IntStream.range(0, result.size()).filter(result::isLate)).containsExactly(2, 7);
    assertThat(List.of(result.size(), result.updates(), result.advances(), result.futureCount()))
        .containsExactly(8, 6, 2, 1);
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(990, 200, 2, 0, 1));
  }

  @Test
  void holdsNothingBackAndKeepsNoState() {
    strategy.process(PADDED, 0, PADDED.length, result);
    strategy.flush(result);
    assertThat(List.of(result.size(), result.lateCount(), result.updates(), result.futureCount()))
        .containsOnly(0);
    assertThat(strategy.saveState()).isEmpty();
    strategy.restoreState(new long[0]);
    assertThatIllegalArgumentException().isThrownBy(() -> strategy.restoreState(new long[1]));
  }
}
