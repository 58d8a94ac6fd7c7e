package io.tidemark.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.conformance.strategy.StrategyCheck;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StrategyCheckTest {
  private static final Search SEARCH = new Search(1, 40, Duration.ofMinutes(1));

  /** One batch, for a strategy that is {@code per-record} but for its fault. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Call(WatermarkManager manager, long[] times, int offset, int length, BatchResult result) {
    void sound() {
      new PerRecordStrategy(manager).process(times, offset, length, result);
    }
  }

  interface Fault extends StrategyFactory {
    void process(Call call);

    @Override
    default BatchStrategy create(WatermarkManager manager) {
      return (times, offset, length, result) ->
          process(new Call(manager, times, offset, length, result));
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault(
            "input-unchanged: [1, 0]",
            call -> {
              call.sound();
              Arrays.sort(call.times(), call.offset(), call.offset() + call.length());
            }),
        fault(
            "clock-once: maxFutureSkew 0; [0] at clock 0",
            call -> {
              call.manager().guardClock();
              call.sound();
            }),
        fault(
            "every-form: [0] as a slice of a longer array",
            call ->
                new Call(call.manager(), call.times(), 0, call.length(), call.result()).sound()),
        fault(
            "counters: maxLateness 0; [1]; [0]",
            call -> {
              call.sound();
              call.manager().countLate(call.result().lateCount());
            }),
        fault(
            "last-event-time: [1]; [0]",
            call -> {
              long before = call.manager().lastEventTime();
              call.sound();
              call.manager().noteEventTime(before);
            }),
        fault("result: []", call -> {}),
        fault(
            "no-exception: [0 (65 times)]",
            call -> {
              if (call.length() > 64) {
                throw new StackOverflowError();
              }
              call.sound();
            }));
  }

  private static Arguments fault(String expected, Fault fault) {
    return Arguments.of(expected, fault);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void namesTheRuleAndALeastCase(String expected, Fault fault) {
    assertThat(failure(check(fault, false))).isEqualTo(expected);
  }

  @Test
  void anApproximateStrategyIsHeldOnlyToTheInvariants() {
    assertThat(failure(check(Strategies.factory("epoch"), false)))
        .isEqualTo("last-event-time: [1]; [0]");
    assertThat(check(Strategies.factory("epoch"), true).passed()).isTrue();

    Fault ahead =
        call -> {
          call.sound();
          call.manager().advanceTo(Times.moved(call.manager().lastEventTime(), 1));
        };
    assertThat(failure(check(ahead, true))).isEqualTo("behind-the-data: [0]");
  }

  @Test
  @SuppressWarnings("UnnecessaryMethodReference") // It is what leaves saveState behind.
  void anApproximateStrategyMustSaveItsStateButMayDrawRandomNumbers() {
    StrategyFactory forgetful = manager -> Strategies.create("conditional", manager)::process;
    assertThat(failure(check(forgetful, true)))
        .matches("save-and-restore: \\[0]; the state is saved.*; \\[1]");

    SplittableRandom dice = new SplittableRandom(1);
    Fault random =
        call -> {
          call.sound();
          synchronized (dice) {
            call.manager().noteEventTime(dice.nextLong());
          }
        };
    assertThat(check(random, true).passed()).isTrue();
  }

  @Test
  void triesAStrategysOwnColumnForm() {
    StrategyFactory ignoresNulls =
        manager ->
            new BatchStrategy() {
              @Override
              public void process(long[] times, int offset, int length, BatchResult result) {
                new Call(manager, times, offset, length, result).sound();
              }

              @Override
              public void process(TimeColumn column, BatchResult result) {
                process(column.readValues(0, column.size()), 0, column.size(), result);
              }
            };
    assertThat(failure(check(ignoresNulls, false))).startsWith("every-form: [none] as a column");
  }

  @Test
  void findsWhatGoesWrongOnlyOnSeveralThreads() {
    Map<WatermarkManager, Thread> first = new ConcurrentHashMap<>();
    Fault countsTwice =
        call -> {
          call.sound();
          Thread me = Thread.currentThread();
          if (!first.computeIfAbsent(call.manager(), manager -> me).equals(me)) {
            call.manager().countLate(1);
          }
        };
    assertThat(failure(check(countsTwice, false)))
        .startsWith("shared-manager: ")
        .contains("2 threads");
  }

  @Test
  void aStrategyThatHangsIsLeftBehind() {
    StrategyFactory hangs =
        manager -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          return new PerRecordStrategy(manager);
        };
    Search impatient = new Search(1, 0, Duration.ofMillis(300));
    assertThat(failure(new StrategyCheck("x", hangs, false, impatient).run(false)))
        .startsWith("no-hang: ");
  }

  @Test
  void knowingOnlyMillisecondsFailsOnlyWhenAsked() {
    Fault millisOnly =
        call -> {
          call.sound();
          if (call.manager().config().timeUnit() != TimeUnit.MILLISECONDS) {
            call.manager().advanceTo(call.manager().lastEventTime());
          }
        };
    CheckResult warned = check(millisOnly, false);
    assertThat(warned.passed()).isTrue();
    assertThat(warned.warnings()).singleElement().asString().contains("--time-units");
    assertThat(failure(new StrategyCheck("x", millisOnly, false, SEARCH).run(true)))
        .startsWith("time-unit: times in ");
  }

  private static CheckResult check(StrategyFactory factory, boolean approximate) {
    return new StrategyCheck("mine", factory, approximate, SEARCH).run(false);
  }

  private static String failure(CheckResult result) {
    Violation violation = result.parts().get(result.parts().size() - 1).violation();
    assertThat(violation).isNotNull();
    return violation.breach().rule().id()
        + ": "
        + String.join("; ", violation.steps())
            .replaceAll("\\w+ \\d+ \\(the default\\)(, )?|a manager with |the batch ", "")
            .replace(", ;", ";")
            .replaceFirst("^; ", "");
  }
}
