package io.tidemark.strategies.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchResult;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.TrackerState;
import io.tidemark.core.partition.WatermarkTracker;
import io.tidemark.strategies.Strategies;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded runs in which a tracker is saved and restored into a new one at random moments. */
class TrackerRestoreTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ofMillis(50))
          .withMinAdvance(Duration.ofMillis(5))
          .withLatePolicy(LatePolicy.DROP);

  private long clock;

  @ParameterizedTest
  @ValueSource(strings = {"exact", "batch-max", "epoch", "conditional", "adaptive"})
  void theWatermarkRisesStrictlyAndPassesNoRecordThatIsOnTime(String strategy) throws Exception {
    WatermarkConfig config = CONFIG.withIdleTimeout(Duration.ofMillis(60));
    int rises = 0;
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      WatermarkTracker<Integer> tracker = create(config, strategy);
      long emitted = NO_TIME;
      for (int step = 0; step < 400; step++) {
        clock += random.nextInt(30);
        int id = random.nextInt(4);
        int choice = random.nextInt(40);
        if (choice == 0) {
          tracker = restored(tracker, config, strategy);
          assertThat(tracker.currentWatermark()).isEqualTo(emitted);
        } else if (!tracker.partitions().contains(id)) {
          tracker.add(id);
        } else if (choice == 1) {
          tracker.remove(id);
        } else if (choice < 25) {
          long[] times = random.longs(3, clock - 120, clock).toArray();
          BatchResult verdicts = tracker.process(id, times, 0, times.length);
          for (int i = 0; i < times.length; i++) {
            assertThat(verdicts.isLate(i) || times[i] >= emitted).as("seed %d", seed).isTrue();
          }
        } else if (tracker.advance() != NO_TIME) {
          assertThat(tracker.currentWatermark()).as("seed %d", seed).isGreaterThan(emitted);
          emitted = tracker.currentWatermark();
          rises++;
        }
      }
    }
    assertThat(rises).isGreaterThan(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exact", "conditional", "adaptive"})
  void withoutIdlenessARestoreChangesNoAnswer(String strategy) throws Exception {
    Random random = new Random(1);
    WatermarkTracker<Integer> steady = create(CONFIG, strategy);
    for (int id = 0; id < 3; id++) {
      steady.add(id);
    }
    WatermarkTracker<Integer> failing = steady;
    for (int step = 0; step < 500; step++) {
      failing = restored(failing, CONFIG, strategy);
      clock += random.nextInt(30);
      int id = random.nextInt(3);
      long[] times = random.longs(5, clock - 120, clock).toArray();
      assertThat(failing.process(id, times, 0, 5).lateCount())
          .isEqualTo(steady.process(id, times, 0, 5).lateCount());
      if (random.nextBoolean()) {
        assertThat(failing.advance()).isEqualTo(steady.advance());
      }
    }
  }

  private WatermarkTracker<Integer> create(WatermarkConfig config, String strategy) {
    return new WatermarkTracker<>(config, Strategies.factory(strategy), () -> clock);
  }

  @SuppressWarnings("unchecked")
  private WatermarkTracker<Integer> restored(
      WatermarkTracker<Integer> from, WatermarkConfig config, String strategy) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(from.saveState());
    }
    WatermarkTracker<Integer> tracker = create(config, strategy);
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      tracker.restoreState((TrackerState<Integer>) in.readObject());
    }
    return tracker;
  }
}
