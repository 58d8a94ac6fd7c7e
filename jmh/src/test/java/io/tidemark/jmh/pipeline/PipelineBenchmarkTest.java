package io.tidemark.jmh.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class PipelineBenchmarkTest {
  @ParameterizedTest
  @MethodSource("io.tidemark.strategies.Strategies#names")
  void everyOperationMovesTheWatermarkByAboutABatch(String strategy) throws Exception {
    PipelineBenchmark benchmark = new PipelineBenchmark();
    benchmark.strategy = strategy;
    benchmark.setUp();
    try {
      long first = benchmark.deliver();
      assertThat(benchmark.deliver() - first).isBetween(850L, 1150L);
    } finally {
      benchmark.tearDown();
    }
  }

  @Test
  void anOperationIncludesTheWork() throws Exception {
    try (Pipeline pipeline = new Pipeline(PerRecordStrategy::new, 50)) {
      long began = System.nanoTime();
      pipeline.deliverBatch();
      assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(50_000L * Pipeline.BATCH);
      pipeline.check();
    }
  }

  @Test
  void aStrategyThatSkipsItsWorkIsCaught() throws Exception {
    StrategyFactory lazy = manager -> (times, offset, length, result) -> result.begin(length);
    try (Pipeline pipeline = new Pipeline(lazy, 0)) {
      pipeline.deliverBatch();
      assertThatIllegalStateException()
          .isThrownBy(pipeline::check)
          .withMessageContaining("watermark");
    }
  }
}
