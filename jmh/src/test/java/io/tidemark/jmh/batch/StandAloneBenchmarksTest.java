package io.tidemark.jmh.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.internal.SharedStreams;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The benchmarks that no profile runs do the work that they claim. */
class StandAloneBenchmarksTest {
  @ParameterizedTest
  @ValueSource(strings = {"per-record", "exact"})
  void aColdStartJudgesAMillionRecords(String strategy) throws Exception {
    ColdStartBenchmark benchmark = new ColdStartBenchmark();
    benchmark.strategy = strategy;
    benchmark.millions = 1;
    benchmark.batchSize = 1000;
    benchmark.workload = "steady";
    benchmark.setUp();
    assertThat((long) benchmark.firstRecords()).as("1% late").isBetween(9_900L, 10_100L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tidemark", "flink"})
  void aGeneratorSeesEveryRecordOfALapAndEmits(String generator) throws Exception {
    GeneratorBenchmark benchmark = new GeneratorBenchmark();
    benchmark.generator = generator;
    benchmark.workload = "steady";
    benchmark.maxLateness = 60_000;
    assertThat(benchmark.enter(new SharedStreams()).lap()).isEqualTo(131_072);
  }
}
