package io.tidemark.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.conformance.CheckResult.Violation;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StrategyCheckTest {
  private static final Search SEARCH =
      new Search(1, 40, Duration.ofMinutes(1), Duration.ofSeconds(20));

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

  static Stream<Arguments> faultsAfterARestore() {
    return Stream.of(
        fault(
            "a tie is late",
            call -> {
              call.sound();
              long watermark = call.manager().currentWatermark();
              if (call.length() == 1
                  && call.times()[call.offset()] == watermark
                  && watermark >= 0) {
                call.result().markLate(0);
              }
            }),
        fault(
            "only wide times",
            call -> {
              call.sound();
              if (call.manager().lastEventTime() > 1L << 40) {
                call.manager().advanceTo(call.manager().lastEventTime());
              }
            }),
        fault("no result", call -> {}));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faultsAfterARestore")
  void aFaultThatNeedsARestoreIsBlamedOnIt(String name, Fault fault) {
    Search search = new Search(1, 500, Duration.ofMinutes(1), Duration.ofSeconds(20));
    assertThat(failure(check(onceRestored(fault), search))).startsWith("save-and-restore: ");
  }

  @Test
  void aRestoreIsBlamedEvenIfShrinkingRunsOutOfTime() {
    Fault ahead =
        call -> {
          call.sound();
          call.manager().advanceTo(call.manager().lastEventTime());
        };
    Search hurried = new Search(1, 500, Duration.ofMinutes(1), Duration.ZERO);
    assertThat(failure(check(onceRestored(ahead), hurried))).startsWith("save-and-restore: ");
  }

  private static StrategyFactory onceRestored(Fault fault) {
    return manager ->
        new BatchStrategy() {
          private Fault behaviour = Call::sound;

          @Override
          public void process(long[] times, int offset, int length, BatchResult result) {
            behaviour.process(new Call(manager, times, offset, length, result));
          }

          @Override
          public void restoreState(long[] state) {
            behaviour = fault;
          }
        };
  }

  @ParameterizedTest
  @CsvSource({"256, 1000000", "1000000, 65535", "1024, 1000000", "1000000, 131072"})
  void findsAWatermarkThatSticksAfterALongRun(int batches, int records) {
    StrategyFactory tires =
        manager -> {
          long[] seen = new long[2];
          return (times, offset, length, result) -> {
            seen[1] += length;
            if (++seen[0] > batches || seen[1] > records) {
              result.begin(length);
              result.end(0, 0, 0);
            } else {
              new Call(manager, times, offset, length, result).sound();
            }
          };
        };
    Search hurried = new Search(1, 0, Duration.ofMinutes(1), Duration.ZERO);
    assertThat(check(tires, hurried).passed()).isFalse();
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
    Search impatient = new Search(1, 0, Duration.ofMillis(300), Duration.ofSeconds(20));
    assertThat(failure(new StrategyCheck("x", hangs, Strategies.PER_RECORD, impatient).run(false)))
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
    assertThat(failure(new StrategyCheck("x", millisOnly, Strategies.PER_RECORD, SEARCH).run(true)))
        .startsWith("time-unit: times in ");
  }

  private static CheckResult check(StrategyFactory factory, boolean approximate) {
    String heldTo = approximate ? CheckResult.INVARIANTS : Strategies.PER_RECORD;
    return new StrategyCheck("mine", factory, heldTo, SEARCH).run(false);
  }

  private static CheckResult check(StrategyFactory factory, Search search) {
    return new StrategyCheck("mine", factory, Strategies.PER_RECORD, search).run(false);
  }

  private static String failure(CheckResult result) {
    Violation violation = result.parts().get(result.parts().size() - 1).violation();
    assertThat(violation).isNotNull();
    return violation.breach().rule.id()
        + ": "
        + String.join("; ", violation.steps())
            .replaceAll("\\w+ \\d+ \\(the default\\)(, )?|a manager with |the batch ", "")
            .replace(", ;", ";")
            .replaceFirst("^; ", "");
  }
}
