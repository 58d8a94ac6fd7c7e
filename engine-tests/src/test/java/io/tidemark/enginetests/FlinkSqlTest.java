package io.tidemark.enginetests;

import static io.tidemark.enginetests.Agreement.assertAgreement;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class FlinkSqlTest {
  private static FlinkCluster cluster;
  private static FlinkSql sql;

  @TempDir Path folder;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new FlinkCluster();
    sql = new FlinkSql(cluster);
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @ParameterizedTest
  @EnumSource
  void aWindowAggregation(WindowShape.Kind kind) throws Exception {
    List<Trial> trials =
        Seeded.trials(
            1,
            draw ->
                draw.trial(
                    draw.fitfulPartitions(2000).inOnePartition(),
                    job(windows(kind).shiftedBy(draw.between(1, 2)), draw.between(2, 6))));
    assertAgreement(sql, trials, folder);
  }

  @Test
  void phonesOnAMobileNetwork() throws Exception {
    Trace trace = Phones.stretch(0, 3000).inOnePartition();
    Setup job = job(Phones.windows(WindowShape.Kind.TUMBLING), 2);
    assertAgreement(sql, Phones.atAnEdge(sql, trace, job, folder), folder);
  }

  /** Here, since a cluster and a planner take long to start. */
  @ParameterizedTest
  @MethodSource("io.tidemark.enginetests.AdviceTrial#forFlink")
  void bothPrintedSnippetsLoseWhatWasPredicted(AdviceTrial trial) throws Exception {
    trial.assertHolds(new PastedDataStream(cluster, folder), folder);
    trial.assertHolds(new PastedSql(cluster), folder);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"TYPED_IN_THE_TABLE", "ISO_IN_BERLIN", "PATTERN_IN_TOKYO", "PATTERN_WITH_OFFSET"})
  void thePrintedSqlReadsTheTimeAsTheTableHasIt(Layout layout) throws Exception {
    Setup job = AdviceTrial.job(WindowShape.tumbling(100_000)).withEmitInterval(5_000);
    AdviceTrial.of(layout, job).assertHolds(new PastedSql(cluster), folder);
  }

  @Test
  void thePrintedGuardsSetWrongClocksAside() throws Exception {
    Setup job = AdviceTrial.job(WindowShape.tumbling(100_000)).withEmitInterval(5_000);
    AdviceTrial trial = AdviceTrial.of(Layout.NESTED_MICROS, job);
    trial.assertGuardsHold(new PastedDataStream(cluster, folder), folder);
    trial.assertGuardsHold(new PastedSql(cluster), folder);
  }

  @Test
  void thePrintedDataStreamKeepsWindowsForTheAllowedLateness() throws Exception {
    Setup job =
        AdviceTrial.job(WindowShape.hopping(70_000, 30_000).shiftedBy(7_001))
            .withEmitInterval(5_000)
            .withAllowedLateness(9_000);
    AdviceTrial.of(Layout.MILLIS, job).assertHolds(new PastedDataStream(cluster, folder), folder);
  }

  /** SQL takes only hopping windows whose size is a multiple of the slide. */
  private static WindowShape windows(WindowShape.Kind kind) {
    return switch (kind) {
      case TUMBLING -> WindowShape.tumbling(7);
      case HOPPING -> WindowShape.hopping(9, 3);
      case SESSION -> WindowShape.session(3);
    };
  }

  private static Setup job(WindowShape windows, long bound) {
    return Setup.of(windows, bound).withEmitInterval(0);
  }
}
