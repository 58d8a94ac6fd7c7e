package io.tidemark.strategies.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class PluginTest {
  private record Given(String name, StrategyFactory factory) implements StrategyProvider {
    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return factory.create(manager);
    }
  }

  private final WatermarkManager manager =
      new WatermarkManager(0, WatermarkConfig.defaults(), () -> 0);
  private final BatchResult result = new BatchResult();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x",
        "My idea v1.2",
        "<b>&'$1%s/../",
        "größe",
        "0123456789012345678901234567890123456789"
      })
  void aNameIsAnyShortVisibleText(String name) {
    assertThat(named(name).name()).isEqualTo(name);
  }

  @ParameterizedTest
  @NullAndEmptySource
  @ValueSource(
      strings = {
        " x",
        "x ",
        "-x",
        "a,b",
        "a\"b",
        "a\\b",
        "a\nb",
        "a\033[2J",
        "01234567890123456789012345678901234567890"
      })
  void refusesAnUnusableNameWithoutEchoingControlCharacters(String name) {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> named(name))
        .withMessageMatching("\\P{C}*Given (returned null|has the unusable name)\\P{C}*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"exact", "Per-Record", "flink", "jet", "floor", "adaptive", "k-slack", "buffered"})
  void refusesABuiltInName(String name) {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> named(name))
        .withMessageContainingAll("'" + name + "'", "clashes");
  }

  @Test
  void theGuardPassesOnVerdictsAndState() {
    BatchStrategy guarded = guard(Strategies.factory("epoch"));
    guarded.process(new long[] {7, 100_000, 5}, 1, 1, result);
    guarded.process(List.of(200_000L, 5L), time -> time, result);
    assertThat(result.nextLate(0)).isEqualTo(1);
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> guarded.process(new long[1], 1, 1, result));

    BatchStrategy restored = guard(Strategies.factory("epoch"));
    restored.restoreState(guarded.saveState());
    restored.flush(result);
    assertThat(manager.currentWatermark()).isEqualTo(140_000);
  }

  @Test
  void wordsAFactoryThatFails() {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> guard(unused -> null))
        .withMessage("create() of strategy 'mine' returned null");
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(
            () ->
                guard(
                    unused -> {
                      throw new UnsupportedOperationException();
                    }))
        .withMessage("create() of strategy 'mine' failed: UnsupportedOperationException");
  }

  @Test
  void wordsAStrategyThatThrows() {
    RuntimeException thrown = new IllegalStateException("two\nlines");
    assertFault(
            r -> {
              throw thrown;
            },
            "failed: two lines")
        .withCause(thrown);
    assertFault(
            r -> {
              throw new StackOverflowError();
            },
            "failed: StackOverflowError")
        .withNoCause();
  }

  @Test
  void aResultMustDescribeTheBatchEvenIfTheLastOneWouldHave() {
    assertFault(r -> {}, "left a result of 0 records for a batch of 2");
    assertFault(r -> answer(r, 3), "left a result of 3 records");
    assertFault(r -> r.begin(2), "unfinished");
    assertFault(r -> answer(r, 2, 1, 1), "late twice");
    assertFault(r -> answer(r, 2, 2), "outside the batch");
    assertFault(
        r -> {
          r.begin(2);
          r.end(1, 1, -1);
        },
        "negative");
  }

  @Test
  void theTimesMustStayAsTheyAre() {
    BatchStrategy sorting =
        guard(
            unused ->
                (times, offset, length, r) -> {
                  Arrays.sort(times);
                  answer(r, length);
                });
    sorting.process(new long[] {1, 2}, 0, 2, result);
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> sorting.process(new long[] {2, 1}, 0, 2, result))
        .withMessageContaining("changed the array");
  }

  private ThrowableAssertAlternative<PluginException> assertFault(
      Consumer<BatchResult> code, String words) {
    BatchStrategy guarded = guard(unused -> (times, offset, length, r) -> code.accept(r));
    BatchResult used = new BatchResult();
    answer(used, 2);
    return assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> guarded.process(new long[2], 0, 2, used))
        .withMessageContainingAll("strategy 'mine' ", words);
  }

  private static void answer(BatchResult result, int size, int... late) {
    result.begin(size);
    for (int index : late) {
      result.markLate(index);
    }
    result.end(0, 0, 0);
  }

  private BatchStrategy guard(StrategyFactory factory) {
    return Plugin.of(new Given("mine", factory)).create(manager);
  }

  private static Plugin named(String name) {
    return Plugin.of(new Given(name, Strategies.factory("exact")));
  }
}
