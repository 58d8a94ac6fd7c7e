package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.ThreadMXBean;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.Harness.Form;
import io.tidemark.strategies.Harness.Outcome;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every registered strategy must do, on each kernel, batch form and time unit. */
@Tag("kernel")
class StrategyContractTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults().withMaxLateness(Duration.ofMillis(10));

  static List<String> names() {
    return Strategies.names();
  }

  static Stream<Arguments> everyCombination() {
    return names().stream()
        .flatMap(
            name ->
                Harness.kernels()
                    .flatMap(
                        kernel ->
                            Stream.of(Form.values())
                                .map(form -> Arguments.of(name, kernel, form))));
  }

  @ParameterizedTest
  @MethodSource("everyCombination")
  void passesTheConformanceVectors(String name, KernelChoice kernel, Form form) throws IOException {
    JsonNode vectors =
        JSON.readTree(
            getClass().getResourceAsStream("/io/tidemark/core/conformance/strategies.json"));
    for (TimeUnit unit : Harness.UNITS) {
      List<JsonNode> fitting = vectors.valueStream().filter(vector -> fits(vector, unit)).toList();
      assertThat(fitting).hasSizeGreaterThan(vectors.size() / 2);
      for (JsonNode vector : fitting) {
        assertPasses(vector, name, kernel, form, unit);
      }
    }
  }

  // The vectors are in milliseconds. Those at the ends of the range have no like in a finer unit.
  private static boolean fits(JsonNode node, TimeUnit unit) {
    return node.isNumber()
        ? unit == MILLISECONDS || Math.abs(node.asDouble()) < unit.toMillis(Long.MAX_VALUE / 2)
        : node.valueStream().allMatch(child -> fits(child, unit));
  }

  private static long time(JsonNode millis, TimeUnit unit) {
    return millis.isNull() ? NO_TIME : unit.convert(millis.asLong(), MILLISECONDS);
  }

  private static void assertPasses(
      JsonNode vector, String name, KernelChoice kernel, Form form, TimeUnit unit) {
    Harness subject =
        new Harness(name, config(vector).withTimeUnit(unit), settings(vector).withKernel(kernel));
    long late = 0;
    long future = 0;
    for (int b = 0; b < vector.get("batches").size(); b++) {
      JsonNode batch = vector.get("batches").get(b);
      // A strategy newer than the vectors has to give the reference's answers, or get its own.
      JsonNode all = vector.get("expect");
      JsonNode expected = all.get(all.has(name) ? name : Strategies.PER_RECORD).get(b);
      long[] times = batch.get("times").valueStream().mapToLong(t -> time(t, unit)).toArray();
      subject.clockReads = 0;

      Outcome actual = subject.batch(form, batch.get("clock").asLong(), times);

      late += expected.get("late").size();
      future += expected.get("future").asLong();
      String where = vector.get("name").asText() + " in " + unit + ", batch " + b;
      assertThat(actual.late())
          .as(where)
          .isEqualTo(expected.get("late").valueStream().map(JsonNode::asInt).toList());
      assertThat(actual.future()).as(where).isEqualTo(expected.get("future").asInt());
      assertThat(actual.metrics())
          .as(where)
          .extracting("watermark", "late", "dropped", "future")
          .containsExactly(time(expected.get("watermark"), unit), late, late, future);
      assertThat(subject.clockReads).as(where).isLessThanOrEqualTo(1);
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void refusesASliceOutsideTheArrayAndChangesNothing(String name) {
    Harness subject = new Harness(name, CONFIG, StrategySettings.defaults());
    subject.batch(Form.SLICE, 0, 1000);
    Outcome before = subject.batch(Form.SLICE, 0, 5);
    for (int[] slice : new int[][] {{-1, 1}, {0, -1}, {1, 2}, {1, Integer.MAX_VALUE}}) {
      assertThatThrownBy(
              () ->
                  subject.strategy.process(
                      new long[] {9000, 9999}, slice[0], slice[1], subject.result))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThat(subject.outcome()).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("names")
  void refusesTheStateOfAnotherKind(String name) {
    Harness subject = new Harness(name, CONFIG, StrategySettings.defaults());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> subject.strategy.restoreState(new long[7]))
        .withMessageContaining("7");
  }

  // The vector kernel allocates until C2 has compiled it, so its 0 B is the benchmarks' to show.
  @ParameterizedTest
  @MethodSource("names")
  void allocatesNothingOnTheScalarKernel(String name) {
    Harness subject =
        new Harness(name, CONFIG, StrategySettings.defaults().withKernel(KernelChoice.SCALAR));
    long[] times = LongStream.range(0, 200_000).map(i -> i % 7 == 0 ? i - 500 : i).toArray();
    List<Long> list = Arrays.stream(times, 0, 100).boxed().toList();
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int batch = 0; batch < 2000; batch++) {
      if (batch == 1000) {
        before = threads.getCurrentThreadAllocatedBytes();
      }
      subject.clock += 100;
      subject.strategy.process(times, batch * 100, 100, subject.result);
      subject.strategy.process(list, Long::longValue, subject.result);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2000);
  }

  private static WatermarkConfig config(JsonNode vector) {
    WatermarkConfig config =
        WatermarkConfig.defaults()
            .withLatePolicy(LatePolicy.DROP)
            .withMaxLateness(millis(vector, "maxLateness"))
            .withMinAdvance(millis(vector, "minAdvance"));
    return vector.hasNonNull("maxFutureSkew")
        ? config.withMaxFutureSkew(millis(vector, "maxFutureSkew"))
        : config.withoutMaxFutureSkew();
  }

  private static StrategySettings settings(JsonNode vector) {
    return StrategySettings.defaults()
        .withSampleEvery(vector.get("sampleEvery").asInt())
        .withEpoch(millis(vector, "epoch"))
        .withThreshold(millis(vector, "threshold"));
  }

  private static Duration millis(JsonNode vector, String key) {
    return Duration.ofMillis(vector.get(key).asLong());
  }
}
