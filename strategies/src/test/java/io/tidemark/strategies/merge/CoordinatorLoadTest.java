package io.tidemark.strategies.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.Coordinator;
import io.tidemark.strategies.Strategies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Two producers, eight partitions, tiny queues and a slow sink. The producers move the clock and
 * turn to other partitions now and then, so partitions idle and wake while the rest are at work.
 */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class CoordinatorLoadTest {
  private static final int PARTITIONS = 8;
  private static final int KEYS = 128; // Even ones are the first producer's.
  private static final int PHASE = 1000;

  private record Event(int key, int sequence, long time) {}

  private final AtomicLong clock = new AtomicLong();
  private final int[] sent = new int[KEYS];
  private final int[] arrived = new int[KEYS];
  private final AtomicInteger dropped = new AtomicInteger();
  private final AtomicInteger wakes = new AtomicInteger();
  private final AtomicInteger announcements = new AtomicInteger();
  private volatile long merged = NO_TIME;

  // Not sampled, whose unjudged records are exempt from the promise.
  @ParameterizedTest
  @CsvSource({
    "exact, 1000000",
    "per-record, 60000",
    "batch-max, 60000",
    "epoch, 60000",
    "conditional, 60000"
  })
  void eachRecordArrivesOnceInOrderAndIsNotOvertaken(String strategy, int records)
      throws Exception {
    WatermarkConfig config =
        WatermarkConfig.defaults()
            .withMaxLateness(Duration.ofMillis(50))
            .withMinAdvance(Duration.ZERO)
            .withIdleTimeout(Duration.ofMillis(4))
            .withLatePolicy(LatePolicy.DROP);
    Coordinator<Event> coordinator =
        Coordinator.builder(Event::key, Event::time)
            .partitions(PARTITIONS)
            .queueCapacity(16)
            .batchSize(8)
            .config(config)
            .clock(clock::get)
            .strategy(Strategies.factory(strategy))
            .merger(TournamentMerger::withIds)
            .lateOutput(this::late)
            .onWatermark(this::watermark)
            .start(this::slowSink);
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try (coordinator) {
      List<Callable<Void>> producers =
          List.of(
              () -> produce(coordinator, 0, records / 2),
              () -> produce(coordinator, 1, records / 2));
      for (Future<Void> producer : threads.invokeAll(producers)) {
        producer.get();
      }
      coordinator.endInput();
    } finally {
      threads.shutdownNow();
    }

    assertThat(merged).isEqualTo(Long.MAX_VALUE);
    assertThat(arrived).isEqualTo(sent);
    assertThat(IntStream.of(arrived).sum()).isEqualTo(records);
    assertThat(
            IntStream.range(0, PARTITIONS).mapToLong(p -> coordinator.metrics(p).processed()).sum())
        .isEqualTo(records - dropped.get());
    // The run must really have met what it is about.
    assertThat(dropped.get()).isBetween(records / 100, records * 9 / 10);
    assertThat(wakes.get()).isGreaterThan(records / PHASE / 10);
    assertThat(announcements.get()).isGreaterThan(records / PHASE / 10);
  }

  private Void produce(Coordinator<Event> coordinator, int producer, int records)
      throws InterruptedException {
    Random random = new Random(producer);
    List<Event> list = new ArrayList<>();
    for (int i = 0; i < records; i++) {
      int firstInUse = 3 * (i / PHASE);
      int key;
      int partition;
      do {
        key = 2 * random.nextInt(KEYS / 2) + producer;
        partition = coordinator.router().partitionOf(key);
      } while (Math.floorMod(partition - firstInUse, PARTITIONS) >= 3);

      // What wakes a partition is often old: on time by its stale watermark, but not by the merged.
      boolean waking = coordinator.isIdle(partition);
      wakes.addAndGet(waking ? 1 : 0);
      int age = random.nextInt(waking || random.nextInt(20) == 0 ? 2 * PHASE : 30);
      long time = random.nextInt(50) == 0 ? NO_TIME : clock.incrementAndGet() - age;
      Event event = new Event(key, sent[key]++, time);
      if (producer == 0) {
        coordinator.submit(event);
      } else {
        list.add(event);
        if (list.size() == 10) {
          coordinator.submitAll(list);
          list.clear();
        }
      }
    }
    coordinator.submitAll(list);
    return null;
  }

  private void slowSink(int partition, Event event) {
    if (event.sequence() % 64 == 0) {
      LockSupport.parkNanos(100_000);
    }
    arrive(event);
    if (event.time() != NO_TIME && event.time() < merged) {
      throw new AssertionError(event + " was overtaken in partition " + partition);
    }
  }

  private void late(int partition, Event event) {
    arrive(event);
    dropped.incrementAndGet();
  }

  private void arrive(Event event) {
    if (event.sequence() != arrived[event.key()]++) {
      throw new AssertionError(event + " is out of order, or has arrived twice");
    }
  }

  private void watermark(long watermark) {
    assertThat(watermark).isGreaterThan(merged);
    merged = watermark;
    announcements.incrementAndGet();
  }
}
