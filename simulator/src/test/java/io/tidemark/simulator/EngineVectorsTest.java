package io.tidemark.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.simulator.Simulated.Sent;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real engines dropped from small traces. */
class EngineVectorsTest {
  @ParameterizedTest
  @CsvSource({"FLINK, 276", "SPARK, 29", "KAFKA_STREAMS, 156"})
  void dropsWhatTheEngineDropped(Engine engine, int count) throws IOException {
    Path file = Path.of("src/test/resources/conformance/engines", engine.label() + ".json");
    JsonNode vectors = new ObjectMapper().readTree(file.toFile());
    assertThat(vectors).hasSize(count);
    for (JsonNode vector : vectors) {
      List<Sent> trace = trace(vector);
      Windows windows = windows(vector.required("window"));
      Simulated found =
          Simulated.of(
              trace,
              Simulated.bound(vector.required("bound").asLong()),
              Job.of(engine, windows)
                  .withAllowedLatenessMillis(vector.path("allowedLateness").asLong())
                  .withEmitIntervalMillis(engine == Engine.KAFKA_STREAMS ? 0 : 1000));
      assertThat(found.dropped())
          .as("%s", vector)
          .isEqualTo(vector.required("dropped").valueStream().map(JsonNode::asLong).toList());
      if (vector.has("windowStarts")) {
        checkHops(vector, trace, (FixedWindows) windows, found);
      }
    }
  }

  private static void checkHops(
      JsonNode vector, List<Sent> trace, FixedWindows windows, Simulated found) {
    long earliest = found.engine().job().engine() == Engine.KAFKA_STREAMS ? 0 : Long.MIN_VALUE;
    long partly = 0;
    Set<List<Long>> reached = new HashSet<>();
    for (int i = 0; i < trace.size(); i++) {
      Sent sent = trace.get(i);
      JsonNode starts = vector.required("windowStarts").required(i);
      starts.forEach(start -> reached.add(List.of(sent.key(), start.asLong())));
      long all =
          LongStream.rangeClosed(sent.time() - windows.sizeMillis() + 1, sent.time())
              .filter(start -> start % windows.slideMillis() == 0 && start >= earliest)
              .count();
      partly += !starts.isEmpty() && starts.size() < all ? 1 : 0;
    }
    assertThat(found.engine().partlyDropped()).as("%s", vector).isEqualTo(partly);
    assertThat(found.windows().closed() + found.windows().open())
        .as("%s", vector)
        .isEqualTo(reached.size());
  }

  /** One tick falls between two batches, or two where Spark had a quiet trigger. */
  private static List<Sent> trace(JsonNode vector) {
    List<Sent> trace = new ArrayList<>();
    long arrival = 0;
    for (JsonNode batch : vector.required("batches")) {
      arrival += vector.path("noDataBatches").asBoolean() ? 2000 : 1000;
      for (JsonNode time : batch) {
        long key = vector.required("keys").required(trace.size()).asText().hashCode();
        trace.add(new Sent(0, time.asLong(), arrival, key));
      }
    }
    return trace;
  }

  private static Windows windows(JsonNode window) {
    long size = window.path("size").asLong();
    return window.has("gap")
        ? new SessionWindows(window.get("gap").asLong())
        : new FixedWindows(size, window.path("slide").asLong(size), 0);
  }
}
