package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Harness.Form;
import io.tidemark.strategies.Harness.Outcome;
import io.tidemark.strategies.exact.ExactStrategy;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.RunningMax;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths of {@code exact}: that each gives the reference's answers, and that each is taken. */
@Tag("kernel")
class ExactPathsTest {
  private static final long NOW = 1_767_225_600_000L;

  private static final List<Form> FORMS =
      List.of(Form.SLICE, Form.BYTES, Form.SLICE, Form.LIST, Form.LONGS);

  private final Random random = new Random(1);

  static Stream<KernelChoice> kernels() {
    return Harness.kernels();
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void equalsPerRecordAsTheStreamChangesItsPace(KernelChoice kernel) {
    // Few for the vectors, which are slow at an emulated width. CompiledPathsTest runs many more.
    for (int seed = 0; seed < (kernel == KernelChoice.SCALAR ? 600 : 40); seed++) {
      assertEqualsPerRecord(seed, kernel);
    }
  }

  static void assertEqualsPerRecord(long seed, KernelChoice kernel) {
    PacedStream stream = new PacedStream(seed);
    StrategySettings settings = StrategySettings.defaults().withKernel(kernel);
    Harness reference = new Harness(Strategies.PER_RECORD, stream.config, settings);
    Harness exact = new Harness(Strategies.EXACT, stream.config, settings);
    for (int batch = 0; batch < 16; batch++) {
      long[] times = stream.next(stream.batchLength());
      Outcome expected = reference.batch(Form.SLICE, stream.clock, times);
      int moves = Math.min(1, expected.advances());
      assertThat(exact.batch(FORMS.get((int) (seed % FORMS.size())), stream.clock, times))
          .as("seed %s, batch %s", seed, batch)
          .isEqualTo(
              new Outcome(expected.late(), expected.future(), moves, moves, expected.metrics()));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {60_000, (1L << 61) - 101})
  void manyLateRecordsAndAnUntimedOneMeetAWatermarkOfZeroOrOne(long bound) {
    WatermarkConfig config =
        WatermarkConfig.defaults().withMaxLateness(Duration.ofMillis(bound)).withoutMaxFutureSkew();
    StrategySettings scalar = StrategySettings.defaults().withKernel(KernelChoice.SCALAR);
    for (long top : new long[] {bound, bound + 1}) {
      Harness reference = new Harness(Strategies.PER_RECORD, config, scalar);
      Harness exact = new Harness(Strategies.EXACT, config, scalar);
      for (long odd : new long[] {top, NO_TIME, NO_TIME + 1, top}) {
        long[] times =
            LongStream.range(0, 600).map(i -> i == 5 ? odd : i % 2 == 0 ? top : -1).toArray();
        Outcome expected = reference.batch(Form.SLICE, 0, times);
        Outcome actual = exact.batch(Form.SLICE, 0, times);
        assertThat(actual.late()).isEqualTo(expected.late());
        assertThat(actual.metrics()).isEqualTo(expected.metrics());
      }
    }
  }

  // No answer shows which path ran, but all of the speed depends on it.

  @Test
  void aDenseStreamIsWalked() {
    assertThat(loopsRun(60_000, i -> i)).isEqualTo(ifVectors("judge"));
  }

  @Test
  void untimedRecordsAndOldOnesDoNotEndTheWalksBlocks() {
    assertThat(loopsRun(60_000, i -> random.nextInt(20) == 0 ? NO_TIME - NOW : i))
        .contains("judgeAtAnyDepth");
    assertThat(loopsRun(60_000, i -> random.nextInt(20) == 0 ? -(1L << 57) : i))
        .contains("judgeAtAnyDepth");
    assertThat(loopsRun(1L << 40, i -> i)).isEqualTo(ifVectors("judge"));
  }

  @Test
  void aSparseStreamWithNothingLateIsSkimmed() {
    assertThat(loopsRun(60_000, this::phones)).containsExactly("depths");
    assertThat(loopsRun(60_000, i -> i * 86_400_000L)).containsExactly("gaps");
  }

  @Test
  void aSparseStreamWithLateRecordsIsSweptIfThereAreVectors() {
    assertThat(loopsRun(200, this::phones)).isEqualTo(ifVectors("scan"));
  }

  @Test
  void nullsInAColumnKeepAStreamOnItsPath() {
    long untimed = NO_TIME - NOW;
    assertThat(loopsRun(60_000, true, i -> random.nextInt(20) == 0 ? untimed : i))
        .isEqualTo(ifVectors("judge"));
    assertThat(loopsRun(60_000, true, i -> random.nextInt(20) == 0 ? untimed : phones(i)))
        .containsExactly("depths");
  }

  @Test
  void aStreamWithoutJumpsIsChained() {
    assertThat(loopsRun(60_000, i -> i * 40L)).isEmpty();
  }

  private static Set<String> ifVectors(String loop) {
    return KernelChoice.AUTO.vectorBits() > 0 ? Set.of(loop) : Set.of();
  }

  private long phones(int index) {
    return index * 60L - random.nextInt(280);
  }

  private static Set<String> loopsRun(long bound, IntToLongFunction sinceNow) {
    return loopsRun(bound, false, sinceNow);
  }

  /** Returns the kernel's loops that run in batches 23 to 29 of a stream that starts at NOW. */
  private static Set<String> loopsRun(long bound, boolean asColumn, IntToLongFunction sinceNow) {
    Set<String> loops = new TreeSet<>();
    WatermarkConfig config = WatermarkConfig.defaults().withMaxLateness(Duration.ofMillis(bound));
    BatchStrategy exact =
        new ExactStrategy(
            new WatermarkManager(0, config.withoutMaxFutureSkew()),
            spy(Kernel.class, KernelChoice.AUTO.resolve(), loops));
    long[] times =
        IntStream.range(0, 30_000).mapToLong(i -> NOW + sinceNow.applyAsLong(i)).toArray();
    for (int from = 0; from < times.length; from += 1000) {
      if (from == 23_000) {
        loops.clear();
      }
      if (asColumn) {
        exact.process(
            Columns.withNulls(Arrays.copyOfRange(times, from, from + 1000), -1), new BatchResult());
      } else {
        exact.process(times, from, 1000, new BatchResult());
      }
    }
    loops.remove("vectorBits");
    return loops;
  }

  private static <T> T spy(Class<T> type, Object real, Set<String> calls) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              calls.add(method.getName());
              Object answer = method.invoke(real, arguments);
              return answer instanceof RunningMax ? spy(RunningMax.class, answer, calls) : answer;
            }));
  }
}
