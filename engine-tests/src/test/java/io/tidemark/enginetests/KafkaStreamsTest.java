package io.tidemark.enginetests;

import static io.tidemark.enginetests.Agreement.assertAgreement;

import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.streams.kstream.Materialized.StoreType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class KafkaStreamsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void partitionsWithStoresInMemory(WindowShape.Kind kind) throws Exception {
    assertAgreement(new KafkaStreamsTasks(StoreType.IN_MEMORY, folder), seeded(15, kind), folder);
  }

  /** RocksDB is the default, and forgets old sessions by its own code. */
  @ParameterizedTest
  @EnumSource
  void partitionsWithStoresInRocksDb(WindowShape.Kind kind) throws Exception {
    assertAgreement(new KafkaStreamsTasks(StoreType.ROCKS_DB, folder), seeded(2, kind), folder);
  }

  @ParameterizedTest
  @EnumSource
  void phonesOnAMobileNetwork(WindowShape.Kind kind) throws Exception {
    RealEngine streams = new KafkaStreamsTasks(StoreType.IN_MEMORY, folder);
    Setup job = Setup.of(Phones.windows(kind), 2);
    assertAgreement(
        streams,
        Phones.atAnEdge(streams, Phones.stretch(0, 3000).keyedByPartition(), job, folder),
        folder);
  }

  @ParameterizedTest
  @MethodSource("io.tidemark.enginetests.AdviceTrial#forKafkaStreams")
  void thePrintedJavaLosesWhatWasPredicted(AdviceTrial trial) throws Exception {
    trial.assertHolds(new PastedKafkaStreams(folder), folder);
  }

  @Test
  void thePrintedGuardsSetWrongClocksAside() throws Exception {
    Setup job = AdviceTrial.job(WindowShape.tumbling(100_000));
    AdviceTrial trial = AdviceTrial.of(Layout.KAFKA, job).keyedByPartition();
    trial.assertGuardsHold(new PastedKafkaStreams(folder), folder);
  }

  private static List<Trial> seeded(int seeds, WindowShape.Kind kind) {
    return Seeded.trials(
        seeds,
        draw ->
            draw.trial(
                draw.fitfulPartitions(400).keyedByPartition(),
                Setup.of(draw.windows(kind), draw.between(0, 6))));
  }
}
