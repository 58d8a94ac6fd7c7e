package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.BatchResult;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.PartitionStateManager;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The releases wrote the fixtures: each strategy's checkpoint in mid-stream, and how it then judged
 * three more batches. Commit e5394c7 added the adaptive strategies and the finer time units. Never
 * write them again with a later release.
 */
class ReleasedStateTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ofMillis(100))
          .withMinAdvance(Duration.ZERO)
          .withLatePolicy(LatePolicy.DROP);

  record Checkpoint(
      String strategy, TimeUnit unit, long watermark, List<Long> state, List<Batch> then) {}

  record Batch(long clock, List<Long> times, List<Integer> late, long watermark) {}

  static List<Checkpoint> checkpoints() throws IOException {
    List<Checkpoint> all = new ArrayList<>();
    for (String file : List.of("checkpoints.json", "checkpoints-e5394c7.json")) {
      try (InputStream in = ReleasedStateTest.class.getResourceAsStream("/release-0.1.0/" + file)) {
        all.addAll(List.of(new ObjectMapper().readValue(in, Checkpoint[].class)));
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("checkpoints")
  void aRestoredStrategyGoesOnAsTheReleaseDid(Checkpoint saved) {
    AtomicLong clock = new AtomicLong();
    WatermarkConfig config = saved.unit() == null ? CONFIG : CONFIG.withTimeUnit(saved.unit());
    var partition =
        new PartitionStateManager(0, config, Strategies.factory(saved.strategy()), clock::get);
    partition.restore(saved.watermark(), saved.state().stream().mapToLong(v -> v).toArray());

    if (saved.strategy().equals(Strategies.ADAPTIVE)) {
      assertKeepsItsBound(saved, config);
      return;
    }
    for (Batch batch : saved.then()) {
      clock.set(batch.clock());
      BatchResult result = partition.processBatch(batch.times(), time -> time);
      assertThat(IntStream.range(0, result.size()).filter(result::isLate).boxed().toList())
          .isEqualTo(batch.late());
      assertThat(partition.currentWatermark()).isEqualTo(batch.watermark());
    }
  }

  /** Its rule has changed. The release's first step shows the bound that it had learnt. */
  private static void assertKeepsItsBound(Checkpoint saved, WatermarkConfig config) {
    List<AdaptiveStrategy> made = new ArrayList<>();
    StrategyFactory factory =
        manager -> {
          made.add(
              Strategies.createAdaptive(Strategies.ADAPTIVE, manager, StrategySettings.defaults()));
          return made.get(0);
        };
    new PartitionStateManager(0, config, factory, () -> Long.MAX_VALUE)
        .restore(saved.watermark(), saved.state().stream().mapToLong(v -> v).toArray());
    AdaptiveStrategy adaptive = made.get(0);
    Batch next = saved.then().get(0);
    long greatest = next.times().stream().mapToLong(time -> time).max().orElseThrow();
    assertThat(adaptive.currentBound()).isEqualTo(greatest - next.watermark());

    BatchResult result = new BatchResult();
    adaptive.process(next.times(), time -> time, result);
    assertThat(IntStream.range(0, result.size()).filter(result::isLate).boxed().toList())
        .isEqualTo(next.late());
  }
}
