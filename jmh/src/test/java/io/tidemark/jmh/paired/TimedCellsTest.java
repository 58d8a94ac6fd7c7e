package io.tidemark.jmh.paired;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.CellList;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimedCellsTest {
  private static final String BATCH_COST = "BatchCostBenchmark";

  private final SharedStreams streams = new SharedStreams();

  @Test
  void twoCellsShareNoCodeOfTheLibrary() throws Exception {
    Map<String, String> params = Map.of("strategy", "per-record", "lateRate", "0.1");
    TimedCell one = TimedCells.isolated(BATCH_COST, params, streams);
    TimedCell other = TimedCells.isolated(BATCH_COST, params, streams);

    assertThat(List.of(managerOf(one), managerOf(other), WatermarkManager.class))
        .doesNotHaveDuplicates();
    assertThat(one.lap() + one.lap()).isEqualTo(2 * 132);
    assertThat(one.lateShare()).isCloseTo(0.1, within(0.001));
  }

  @Test
  void aWrongBenchmarkOrParameterIsNamed() {
    assertRefused("PipelineBenchmark", Map.of(), "not PipelineBenchmark");
    assertRefused(BATCH_COST, Map.of("size", "5"), "has no parameter [size]");
    assertRefused(BATCH_COST, Map.of("batchSize", "many"), "batchSize is no int: many");
  }

  @Test
  void aPlugInsNameSurvivesTheListOfCells() {
    List<Map<String, String>> cells =
        List.of(Map.of("strategy", "a=b&c;d é+%", "form", "array"), Map.of("strategy", "jet"));
    assertThat(CellList.parse(CellList.format(cells))).isEqualTo(cells);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CellList.parse("strategy=jet;exact"))
        .withMessageContaining("'exact', which is no NAME=VALUE");
  }

  private static Class<?> managerOf(TimedCell timed) throws ClassNotFoundException {
    return timed.getClass().getClassLoader().loadClass(WatermarkManager.class.getName());
  }

  private void assertRefused(String benchmark, Map<String, String> params, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TimedCells.isolated(benchmark, params, streams))
        .withMessageContaining(cause);
  }
}
