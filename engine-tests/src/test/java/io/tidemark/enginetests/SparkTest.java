package io.tidemark.enginetests;

import static io.tidemark.enginetests.Agreement.assertAgreement;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class SparkTest {
  /** A busy run, one quiet trigger, and so many quiet ones that Spark stops running batches. */
  private static final String TRIGGERS = "####.##...##";

  private static final int INTERVAL = 8;

  private static Spark spark;

  @TempDir Path folder;

  @BeforeAll
  static void startSpark(@TempDir Path sparkFolder) {
    spark = new Spark(sparkFolder);
  }

  @AfterAll
  static void stopSpark() {
    spark.close();
  }

  @ParameterizedTest
  @EnumSource
  void busyAndQuietTriggers(WindowShape.Kind kind) throws Exception {
    List<Trial> trials =
        Seeded.trials(
            1,
            draw ->
                draw.trial(
                    draw.bursts(TRIGGERS, INTERVAL, 20),
                    Setup.of(windows(kind).shiftedBy(1), draw.between(2, 6))
                        .withEmitInterval(INTERVAL)));
    assertAgreement(spark, trials, folder);
  }

  @ParameterizedTest
  @EnumSource
  void phonesOnAMobileNetwork(WindowShape.Kind kind) throws Exception {
    Setup job = Setup.of(Phones.windows(kind), 2).withEmitInterval(1000);
    assertAgreement(spark, Phones.atAnEdge(spark, Phones.stretch(1570, 80), job, folder), folder);
  }

  @Test
  void deduplication() throws Exception {
    assertAgreement(spark, bursts("##.##", null), folder);
  }

  @Test
  void theSlowerOfTwoInputsCounts() throws Exception {
    Trace lagging = new Trace();
    Trial trial = bursts("###.#", WindowShape.tumbling(1)).get(0);
    trial
        .trace()
        .inTwoPartitions()
        .events()
        .forEach(
            e -> lagging.add(e.time() - 9L * e.partition(), e.arrival(), e.partition(), e.key()));
    assertAgreement(
        spark.withTwoInputs(), List.of(new Trial("lagging", lagging, trial.job())), folder);
  }

  @Test
  void aScheduledRunDropsByAllEarlierOnes() throws Exception {
    assertAgreement(spark.scheduled(), bursts("###", WindowShape.tumbling(1)), folder);
  }

  @Test
  void thePrintedScheduledDeduplicationLosesWhatWasPredicted() throws Exception {
    Trace trace = bursts("###", null).get(0).trace();
    trace.writeCsv(folder.resolve("trace.csv"));
    List<String> words = new ArrayList<>(List.of("advise", folder.resolve("trace.csv").toString()));
    words.addAll(
        List.of(
            "--json --max-late 10% --time-column t --arrival-column a --engine spark --scheduled --emit-interval 8ms"
                .split(" ", -1)));
    JsonNode advice = new ObjectMapper().readTree(Predictor.output(words));
    PastedJava pasted =
        new PastedJava(
            advice.at("/snippets/spark-java").asText(), PastedSpark.ASSUMED, "writer", folder);
    List<Row> kept = new ArrayList<>();
    spark.runScheduled(
        trace, INTERVAL, events -> pasted.run(events.sparkSession(), events), kept::add);
    assertThat(trace.events().size() + 1 - kept.size())
        .isPositive()
        .isEqualTo(advice.at("/engine/dropped").asInt());
  }

  private static List<Trial> bursts(String pattern, WindowShape windows) {
    return Seeded.trials(
        1,
        draw ->
            draw.trial(
                draw.bursts(pattern, INTERVAL, 20),
                Setup.of(windows, 3).withEmitInterval(INTERVAL)));
  }

  /** Here, since Spark takes long to start. */
  @ParameterizedTest
  @MethodSource("io.tidemark.enginetests.AdviceTrial#forSpark")
  void thePrintedJavaLosesWhatWasPredicted(AdviceTrial trial) throws Exception {
    trial.assertHolds(new PastedSpark(spark, folder), folder);
  }

  @Test
  void thePrintedGuardsSetWrongClocksAside() throws Exception {
    Setup job =
        AdviceTrial.job(WindowShape.tumbling(100_000)).withEmitInterval(2 * AdviceTrial.STEP);
    AdviceTrial trial = AdviceTrial.of(Layout.NESTED_MICROS, job);
    trial.assertGuardsHold(new PastedSpark(spark, folder), folder);
  }

  /** So short that several of the few watermarks fall on the end of one, or just before it. */
  private static WindowShape windows(WindowShape.Kind kind) {
    return switch (kind) {
      case TUMBLING -> WindowShape.tumbling(2);
      case HOPPING -> WindowShape.hopping(7, 3);
      case SESSION -> WindowShape.session(4);
    };
  }
}
