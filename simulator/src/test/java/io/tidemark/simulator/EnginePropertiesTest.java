package io.tidemark.simulator;

import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Simulated.Sent;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.OpenWindow;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every figure against {@link PlainJob}, on small numbers that tie at every edge. */
class EnginePropertiesTest {
  @ParameterizedTest
  @EnumSource(Engine.class)
  void skippingTicksAndWindowsChangesNoFigure(Engine engine) {
    int records = 0;
    int dropped = 0;
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(31L * seed);
      List<Sent> trace = trace(random);
      Job settings = settings(engine, random);
      long bound = random.nextInt(6);
      long minAdvance = random.nextInt(3);
      PlainJob expected = new PlainJob(trace, settings, bound, minAdvance);
      Simulated found =
          Simulated.of(
              trace, Simulated.bound(bound).withMinAdvance(ofMillis(minAdvance)), settings);

      String what = "seed " + seed + ", " + settings;
      assertThat(found.dropped()).as(what).isEqualTo(expected.dropped);
      assertThat(found.engine().dropped()).as(what).isEqualTo(expected.dropped.size());
      assertThat(found.engine().partlyDropped()).as(what).isEqualTo(expected.partlyDropped);
      checkDelays(what, found, expected.delays.stream().sorted().toList());
      checkOpen(what, found, expected.open);
      records += trace.size();
      dropped += expected.dropped.size();
    }
    assertThat(dropped).isBetween(records / 100, records / 2);
  }

  private static void checkDelays(String what, Simulated found, List<Long> sorted) {
    assertThat(found.windows().closed()).as(what).isEqualTo(sorted.size());
    List<Long> percentiles = new ArrayList<>();
    for (int p = 0; p <= 100 && !sorted.isEmpty(); p++) {
      percentiles.add(sorted.get(Math.max(1, (p * sorted.size() + 99) / 100) - 1));
    }
    assertThat(found.windows().delayPercentiles()).as(what).isEqualTo(percentiles);
  }

  private static void checkOpen(String what, Simulated found, List<PlainJob.Window> open) {
    assertThat(found.windows().open()).as(what).isEqualTo(open.size());
    assertThat(found.windows().recordsWaiting())
        .as(what)
        .isEqualTo(open.stream().flatMap(w -> w.records().stream()).distinct().count());
    Job settings = found.engine().job();
    boolean perTask = settings.engine() == Engine.KAFKA_STREAMS;
    boolean fixed = settings.windows() instanceof FixedWindows;
    List<OpenWindow> ranges = new ArrayList<>();
    for (List<PlainJob.Window> range :
        open.stream().collect(groupingBy(w -> fixed ? List.of(w.task(), w.end()) : w)).values()) {
      PlainJob.Window any = range.get(0);
      long records = range.stream().mapToLong(w -> w.records().size()).sum();
      ranges.add(
          new OpenWindow(any.start(), any.end(), perTask ? any.task() : -1, range.size(), records));
    }
    List<OpenWindow> listed = found.windows().waiting().stream().map(Wait::window).toList();
    assertThat(listed).as(what).hasSize(Math.min(200, ranges.size())).isSubsetOf(ranges);
    assertThat(listed.stream().map(OpenWindow::end).toList())
        .as(what)
        .isEqualTo(ranges.stream().map(OpenWindow::end).sorted().limit(200).toList());
  }

  private static List<Sent> trace(Random random) {
    int partitions = 1 + random.nextInt(4);
    List<Sent> trace = new ArrayList<>();
    long arrival = random.nextInt(200) - 100L; // Across the epoch.
    int partition = 0;
    for (int i = 0; i < 60; i++) {
      arrival += random.nextInt(15) == 0 ? random.nextInt(40) : random.nextInt(3);
      partition = random.nextInt(3) == 0 ? random.nextInt(partitions) : partition;
      long delay = random.nextInt(random.nextInt(4) == 0 ? 30 : 4) + 3L * partition;
      trace.add(new Sent(partition, arrival - delay, arrival, random.nextInt(3)));
    }
    return trace;
  }

  private static Job settings(Engine engine, Random random) {
    int size = 1 + random.nextInt(9);
    Windows windows =
        switch (random.nextInt(3)) {
          case 0 -> new FixedWindows(size, size, random.nextInt(20) - 10);
          case 1 -> new FixedWindows(size, 1 + random.nextInt(size), random.nextInt(20) - 10);
          default -> new SessionWindows(size);
        };
    return Job.of(engine, windows)
        .withAllowedLatenessMillis(engine.has(Feature.ALLOWED_LATENESS) ? random.nextInt(3) : 0)
        .withIdleTimeoutMillis(engine.has(Feature.IDLE_TIMEOUT) ? random.nextInt(10) : 0)
        .withEmitIntervalMillis(engine.has(Feature.EMIT_INTERVAL) ? random.nextInt(5) : 0);
  }
}
