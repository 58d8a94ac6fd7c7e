package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every merger must do. */
@Timeout(60)
public abstract class MergerContract {
  /** Returns a new merger of the kind under test. */
  protected abstract WatermarkMerger<String> withIds(List<String> ids);

  private WatermarkMerger<String> merger(String... ids) {
    return withIds(Arrays.asList(ids));
  }

  @Test
  void passesTheConformanceVectors() throws IOException {
    JsonNode vectors;
    try (InputStream in =
        MergerContract.class.getResourceAsStream("/io/tidemark/core/conformance/merges.json")) {
      vectors = new ObjectMapper().readTree(in);
    }
    assertThat(vectors).hasSize(42);
    for (JsonNode vector : vectors) {
      WatermarkMerger<String> merger =
          withIds(vector.get("ids").valueStream().map(JsonNode::asText).toList());
      for (JsonNode step : vector.get("steps")) {
        String id = step.path("id").asText();
        long emitted =
            switch (step.get("op").asText()) {
              case "watermark" -> merger.handleWatermark(id, step.get("value").asLong());
              case "add" -> merger.addBuffers(List.of(id));
              case "remove" -> merger.removeBuffers(List.of(id));
              case "idle" -> merger.markIdle(id);
              case "active" -> merger.markActive(id);
              case "clear" -> merger.clear();
              default -> throw new AssertionError(step);
            };
        String where = vector.get("name") + ": " + step;
        assertEquals(step.get("emits").asLong(NO_TIME), emitted, where);
        assertEquals(step.get("idle").asBoolean(), merger.isIdle(), where);
      }
    }
  }

  @Test
  void agreesWithAPlainScanOnRandomOperationsAndRestores() {
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      WatermarkMerger<String> merger = merger();
      PlainScan model = new PlainScan();
      int mostInputs = 1 + seed % 12 * (seed % 7);
      // A third of the runs cross zero, and the others lie at either end of the range.
      long base = new long[] {-300, NO_TIME + 1, Long.MAX_VALUE - 700}[seed % 3];
      for (int step = 0; step < 800; step++) {
        long watermark = base + Math.min(700, step + random.nextInt(40));
        String where = "seed " + seed + ", step " + step;
        if (random.nextInt(50) == 0) { // The model goes on as if nothing had happened.
          MergerState<String> saved = merger.saveState();
          merger = merger("in0", "stale");
          assertEquals(NO_TIME, merger.restoreState(saved), where);
          assertEquals(saved, merger.saveState(), where);
        }
        long emitted = operate(merger, model, random, mostInputs, watermark);
        assertEquals(model.emit(), emitted, where);
        assertEquals(model.output, merger.currentWatermark(), where);
        assertEquals(model.active().isEmpty(), merger.isIdle(), where);
        Optional<String> slowest = merger.holdingBack();
        assertEquals(merger.isIdle(), slowest.isEmpty(), where);
        if (slowest.isPresent()) {
          assertTrue(model.active().contains(slowest.get()), where);
          assertEquals(model.target(), model.latest.get(slowest.get()), where);
        }
      }
      assertThat(merger.ids()).containsExactlyElementsOf(model.latest.keySet());
    }
  }

  private static long operate(
      WatermarkMerger<String> merger, PlainScan model, Random random, int most, long watermark) {
    List<String> ids = new ArrayList<>(model.latest.keySet());
    Collections.shuffle(ids, random);
    int choice = random.nextInt(400);
    if (ids.isEmpty() || choice < 6) {
      List<String> added =
          random
              .ints(most, 0, most)
              .distinct()
              .mapToObj(n -> "in" + n)
              .filter(id -> !ids.contains(id))
              .toList();
      added.forEach(id -> model.latest.put(id, NO_TIME));
      return merger.addBuffers(added);
    }
    String id = ids.get(0);
    if (choice < 14) {
      List<String> removed = ids.subList(0, Math.min(ids.size(), random.nextInt(4)));
      removed.forEach(model.latest::remove);
      removed.forEach(model.idle::remove);
      return merger.removeBuffers(removed);
    } else if (choice < 15) {
      model.latest.replaceAll((each, latest) -> NO_TIME);
      model.idle.clear();
      return merger.clear();
    } else if (choice < 20) {
      return merger.checkWatermarkHeap();
    } else if (choice < 100) {
      model.idle.add(id);
      return merger.markIdle(id);
    } else if (choice < 120) {
      model.idle.remove(id);
      return merger.markActive(id);
    }
    model.idle.remove(id);
    model.latest.merge(id, watermark, Math::max);
    return random.nextBoolean()
        ? merger.handleWatermark(id, watermark)
        : merger.handleWatermarkAt(merger.slotOf(id), watermark);
  }

  @Test
  void aRestoredMergerEmitsNothingAtOrBelowTheSavedOutput() {
    WatermarkMerger<String> before = BufferedWatermarks.withIds(List.of("a", "b"));
    before.handleWatermark("a", 200);
    before.markIdle("b");
    before.handleWatermark("b", 50);
    WatermarkMerger<String> merger = merger();
    assertThat(merger.restoreState(before.saveState())).isEqualTo(NO_TIME);
    assertThat(merger.handleWatermarkAt(1, 200)).isEqualTo(NO_TIME);
    merger.handleWatermark("a", 300);
    assertThat(merger.handleWatermark("b", 300)).isEqualTo(300);

    assertThatIllegalStateException().isThrownBy(() -> merger.restoreState(before.saveState()));
    assertThat(merger.currentWatermark()).isEqualTo(300);
    var input = new MergerState.Input<>("a", 1, false);
    refused(() -> merger.restoreState(new MergerState<>(1, List.of(input, input))), "duplicate");
  }

  @Test
  void removingSeveralInputsIsOneOperation() {
    WatermarkMerger<String> merger = merger("a", "b");
    merger.handleWatermark("b", 9);
    // One after the other, b's 9 would be emitted on the way.
    assertThat(merger.removeBuffers(List.of("a", "b"))).isEqualTo(NO_TIME);
    assertThat(merger.currentWatermark()).isEqualTo(NO_TIME);
  }

  @Test
  void aRefusalNamesItsCauseAndChangesNothing() {
    WatermarkMerger<String> merger = merger("a", "b", "gone");
    merger.removeBuffers(List.of("gone"));
    merger.markIdle("b");
    merger.handleWatermark("a", 5);

    refused(() -> merger("x", "x"), "duplicate input: x");
    refused(() -> merger.addBuffers(List.of("c", "a")), "duplicate input: a");
    refused(() -> merger.addBuffers(List.of("c", "c")), "duplicate input: c");
    refused(() -> merger.removeBuffers(List.of("a", "a")), "duplicate input: a");
    refused(() -> merger.removeBuffers(List.of("a", "gone")), "unknown input: gone");
    refused(() -> merger.handleWatermark("gone", 9), "unknown input: gone");
    refused(() -> merger.markIdle("gone"), "unknown input: gone");
    refused(() -> merger.markActive("gone"), "unknown input: gone");
    refused(() -> merger.slotOf("gone"), "unknown input: gone");
    refused(() -> merger.handleWatermark("a", NO_TIME), "NO_TIME");
    refused(() -> merger.handleWatermark("b", NO_TIME), "input b");
    for (int slot : new int[] {Integer.MIN_VALUE, -2, -1, 2, 3, 4, 8, 64, Integer.MAX_VALUE}) {
      refused(() -> merger.handleWatermarkAt(slot, 9), "no input has slot " + slot);
    }
    assertThatNullPointerException().isThrownBy(() -> merger.addBuffers(Arrays.asList("c", null)));
    assertThatNullPointerException().isThrownBy(() -> merger.markIdle(null));

    assertThat(merger.ids()).containsExactly("a", "b");
    assertThat(merger.handleWatermark("a", 6)).isEqualTo(6);
  }

  private static void refused(ThrowingCallable call, String cause) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(cause);
  }

  @Test
  void slotsAreStableAndFreedOnesAreReused() {
    WatermarkMerger<String> merger = merger("a", "b", "c");
    merger.removeBuffers(List.of("b"));
    merger.addBuffers(List.of("d", "e"));
    merger.clear();
    assertThat(List.of("a", "d", "c", "e")).map(merger::slotOf).containsExactly(0, 1, 2, 3);
  }

  @Test
  void anIdleInputNeverHoldsBackOneAtTheEndOfTime() {
    WatermarkMerger<String> merger = merger("idle", "done");
    merger.markIdle("idle");
    assertThat(merger.handleWatermark("done", Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
    assertThat(merger.holdingBack()).contains("done");
  }

  @Tag("external")
  @Test
  void tenMillionWatermarksPassAStalledInputInA64MbHeap() throws Exception {
    Class<?> kind = merger().getClass();
    List<String> classPath = new ArrayList<>();
    for (Class<?> needed : List.of(kind, WatermarkMerger.class, StalledInputMain.class)) {
      classPath.add(
          Path.of(needed.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                String.join(File.pathSeparator, classPath),
                StalledInputMain.class.getName(),
                kind.getName())
            .redirectErrorStream(true)
            .start();
    try {
      child.waitFor();
      assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
          .endsWith("0 emitted, then 5000000, then 10000000" + System.lineSeparator())
          .containsPattern("(?m)^0 emitted");
    } finally {
      child.destroyForcibly();
    }
  }
}
