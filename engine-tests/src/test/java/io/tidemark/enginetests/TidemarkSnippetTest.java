package io.tidemark.enginetests;

import static io.tidemark.enginetests.AdviceTrial.STEP;
import static io.tidemark.enginetests.AdviceTrial.job;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.core.partition.Coordinator;
import io.tidemark.core.partition.CoordinatorBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
class TidemarkSnippetTest {
  @TempDir Path folder;

  /** All Java snippets read times by the same code, so each layout is tried on the quickest. */
  @ParameterizedTest
  @EnumSource(names = "TYPED_IN_THE_TABLE", mode = EnumSource.Mode.EXCLUDE)
  void aCoordinatorLosesWhatWasPredicted(Layout layout) throws Exception {
    Setup job =
        List.of(Layout.MILLIS, Layout.KAFKA, Layout.ISO_IN_BERLIN).contains(layout)
            ? job(WindowShape.tumbling(100_000))
            : job(WindowShape.hopping(70_000, 30_000).shiftedBy(7_001)).withIdleTimeout(STEP / 2);
    AdviceTrial.of(layout, job).assertHolds(new PastedCoordinator(folder), folder);
  }

  @Test
  void aPartitionWithBlanksAroundItOrThatTheTraceLackedIsTaken() throws Exception {
    AdviceTrial trial = AdviceTrial.of(Layout.MILLIS, job(WindowShape.tumbling(1))).withoutKeys();
    String snippet = trial.advise(List.of(), folder).at("/snippets/tidemark").asText();
    CoordinatorBuilder<Map<String, ?>> builder =
        new PastedJava(snippet, "", "builder", folder).run();
    Map<Object, Integer> routed = new ConcurrentHashMap<>();
    try (Coordinator<Map<String, ?>> coordinator =
        builder.start((partition, row) -> routed.put(row.get("partition"), partition))) {
      for (String name : List.of("0", " 0 ", "1", " 1 ", "new")) {
        coordinator.submit(Map.of("partition", name, "t", 1));
      }
    }
    assertThat(routed)
        .hasSize(5)
        .containsEntry(" 0 ", routed.get("0"))
        .containsEntry(" 1 ", routed.get("1"));
    assertThat(routed.get("0")).isNotEqualTo(routed.get("1"));
  }

  @Test
  void thePrintedGuardsSetWrongClocksAside() throws Exception {
    Setup job = AdviceTrial.job(WindowShape.tumbling(100_000));
    AdviceTrial trial = AdviceTrial.of(Layout.MILLIS, job);
    trial.assertGuardsHold(new PastedCoordinator(folder), folder);
  }

  /** The silence is far longer than the 30 s after which a partition is idle by default. */
  @Test
  void withoutAnEngineTidemarkAndFlinkHaveTheSameWatermarks() throws Exception {
    AdviceTrial trial =
        AdviceTrial.of(Layout.HOSTILE_SECONDS, job(WindowShape.tumbling(1))).withoutKeys();
    JsonNode advice = trial.advise(List.of(), folder);
    JsonNode snippets = advice.required("snippets");
    CoordinatorBuilder<Map<String, ?>> builder =
        new PastedJava(snippets.required("tidemark").asText(), "", "builder", folder).run();
    WatermarkStrategy<Row> strategy =
        new PastedJava(
                snippets.required("flink-datastream").asText(),
                PastedDataStream.ASSUMED,
                "watermarks",
                folder)
            .run(PastedDataStream.environment(trial), null);

    FlinkSplits<Row> splits = new FlinkSplits<>(trial.trace(), strategy, 200);
    long flinksWatermark = Long.MIN_VALUE;
    AtomicLong clock = new AtomicLong(trial.trace().firstClock());
    // Its warnings would only clutter the log.
    Logger warnings = Logger.getLogger("io.tidemark");
    warnings.setLevel(Level.SEVERE);
    try (Coordinator<Map<String, ?>> coordinator =
        builder.clock(clock::get).start((p, row) -> {})) {
      for (TraceEvent event : trial.trace().events()) {
        List<Object> emitted = new ArrayList<>(splits.tick(event.arrival()));
        emitted.addAll(
            splits.read(event.partition(), FlinkRows.row(trial.layout().fields(event)), 0));
        for (Object element : emitted) {
          if (element instanceof Watermark watermark) {
            // Flink's watermark includes its own millisecond.
            flinksWatermark = watermark.getTimestamp() + 1;
          } else if (element instanceof StreamRecord<?> record) {
            assertThat(record.getTimestamp()).isEqualTo(event.time());
          }
        }
        PastedCoordinator.submit(event, trial.layout(), clock, coordinator);
        assertThat(Math.max(0, coordinator.currentWatermark()))
            .as("after %s", event)
            .isEqualTo(Math.max(0, flinksWatermark));
      }
      long late = IntStream.range(0, 4).mapToLong(p -> coordinator.metrics(p).late()).sum();
      assertThat(late).isPositive().isEqualTo(advice.required("late").asLong());
    }
    assertThat(flinksWatermark).isPositive();
  }
}
