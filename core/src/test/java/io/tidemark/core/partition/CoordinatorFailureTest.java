package io.tidemark.core.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tidemark.core.PerRecordStrategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to end. The fixture checks that none leaves a thread behind. */
class CoordinatorFailureTest extends Fixture {
  private final CountDownLatch gate = new CountDownLatch(1);

  private void gated(int partition, Event event) throws InterruptedException {
    sink(partition, event);
    gate.await();
  }

  private static List<Event> events(long... times) {
    return LongStream.of(times).mapToObj(time -> new Event(0, time)).toList();
  }

  /** Returns a coordinator whose sink has record 1 and whose queue is full with 2 and 3. */
  private Coordinator<Event> jammed(RecordSink<Event> sink) throws InterruptedException {
    Coordinator<Event> coordinator = builder().queueCapacity(2).start(sink);
    coordinator.submit(new Event(0, 1));
    until(() -> !diary.isEmpty());
    coordinator.submitAll(events(2, 3));
    return coordinator;
  }

  private static Call<Throwable> blockedProducer(Coordinator<Event> coordinator)
      throws InterruptedException {
    return Call.blocked(() -> catchThrowable(() -> coordinator.submit(new Event(0, 4))));
  }

  private static CoordinatorException failureOf(Coordinator<Event> coordinator) {
    return catchThrowableOfType(CoordinatorException.class, coordinator::close);
  }

  @Test
  void aThrowingSinkReleasesEveryoneAndTheLossIsCounted() throws Exception {
    IOException cause = new IOException("disk full");
    Coordinator<Event> coordinator =
        jammed(
            (partition, event) -> {
              gated(partition, event);
              throw cause;
            });
    Call<Throwable> producer = blockedProducer(coordinator);
    Call<Throwable> waiter = Call.blocked(() -> catchThrowable(coordinator::awaitDelivered));
    gate.countDown();

    assertThat(producer.outcome().get()).isInstanceOf(IllegalStateException.class).hasCause(cause);
    assertThat(waiter.outcome().get()).hasMessageContaining("disk full");
    CoordinatorException failure = failureOf(coordinator);
    assertThat(failure.undelivered()).isEqualTo(3);
    assertThat(failure).hasCause(cause).hasMessageEndingWith("not delivered: 3");
    assertThat(diary).containsExactly("p0 1");
    assertThat(log.lines).containsExactly("SEVERE the coordinator stops: partition 0 failed");
    coordinator.close(); // The failure has been reported.
  }

  @ParameterizedTest
  @CsvSource({"sink, 4", "late output, 2", "listener, 0", "strategy, 4"})
  void anErrorInAnyOfTheUsersCodeIsCountedExactly(String where, int undelivered) {
    Consumer<String> failIn =
        place -> {
          if (place.equals(where)) {
            throw new AssertionError(place);
          }
        };
    Coordinator<Event> coordinator =
        builder()
            .strategy(
                manager ->
                    (times, offset, length, result) -> {
                      failIn.accept(length > 0 ? "strategy" : "an empty batch");
                      new PerRecordStrategy(manager).process(times, offset, length, result);
                    })
            .lateOutput((partition, event) -> failIn.accept("late output"))
            .onWatermark(watermark -> failIn.accept("listener"))
            .start((partition, event) -> failIn.accept("sink"));
    coordinator.submitAll(events(10, 20, 5, 30));
    CoordinatorException failure = failureOf(coordinator);
    assertThat(failure).hasRootCauseMessage(where);
    assertThat(failure.undelivered()).isEqualTo(undelivered);
  }

  @Test
  void aFailureInterruptsTheOtherPartitionsSinks() throws Exception {
    Coordinator<Event> coordinator =
        builder()
            .partitions(2)
            .start(
                (partition, event) -> {
                  if (partition == 1) {
                    throw new IOException("first");
                  }
                  gated(partition, event);
                });
    coordinator.submit(Event.to(0, 2, 1));
    until(() -> !diary.isEmpty());
    coordinator.submit(Event.to(1, 2, 1));
    CoordinatorException failure = failureOf(coordinator);
    assertThat(failure).hasMessageStartingWith("partition 1 failed").hasRootCauseMessage("first");
    assertThat(failure.undelivered()).isEqualTo(2);
  }

  @Test
  void anInterruptedProducerHasSubmittedNothingMore() throws Exception {
    try (Coordinator<Event> coordinator = jammed(this::gated)) {
      Call<Throwable> producer = blockedProducer(coordinator);
      producer.thread().interrupt();
      assertThat(producer.outcome().get()).isInstanceOf(InterruptedException.class);
      gate.countDown();
      coordinator.awaitDelivered();

      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> coordinator.submit(new Event(0, 5)))
          .isInstanceOf(InterruptedException.class);
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> coordinator.submitAll(events(6)))
          .hasCauseInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(diary).containsExactly("p0 1", "W 1", "p0 2", "p0 3", "W 3");
  }

  @Test
  void anInterruptedListSaysWhichRecordsAreOut() throws Exception {
    try (Coordinator<Event> coordinator =
        builder().partitions(2).batchSize(2).queueCapacity(1).start(this::gated)) {
      coordinator.submit(Event.to(1, 2, 0));
      until(() -> !diary.isEmpty());
      List<Event> events =
          List.of(
              Event.to(1, 2, 1),
              Event.to(1, 2, 2),
              Event.to(0, 2, 3),
              Event.to(1, 2, 4),
              Event.to(0, 2, 5));
      Call<PartialSubmitException> producer =
          Call.blocked(
              () ->
                  catchThrowableOfType(
                      PartialSubmitException.class, () -> coordinator.submitAll(events)));
      producer.thread().interrupt();
      assertThat(producer.outcome().get().rejectedIndexes()).containsExactly(1, 3, 4);
      gate.countDown();
    }
    assertThat(diary)
        .filteredOn(line -> line.startsWith("p"))
        .containsExactlyInAnyOrder("p1 0", "p1 1", "p0 3");
  }

  @Test
  void closeTurnsAWaitingProducerAwayAndDrains() throws Exception {
    Coordinator<Event> coordinator = jammed(this::gated);
    Call<Throwable> producer = blockedProducer(coordinator);
    Call<Boolean> closer =
        Call.blocked(
            () -> {
              Thread.currentThread().interrupt(); // From before the call, so it loses nothing.
              coordinator.close();
              return Thread.interrupted();
            });
    assertThat(producer.outcome().get()).hasMessage("the coordinator is closed");
    gate.countDown();
    assertThat(closer.outcome().get()).isTrue();
    assertThat(diary).containsExactly("p0 1", "W 1", "p0 2", "p0 3", "W 3");
  }

  @Test
  void interruptingCloseGivesUpOnAStuckSink() throws Exception {
    Coordinator<Event> coordinator = jammed(this::gated);
    Call<CoordinatorException> closer =
        Call.blocked(
            () -> {
              CoordinatorException failure = failureOf(coordinator);
              assertThat(Thread.interrupted()).isTrue();
              return failure;
            });
    closer.thread().interrupt();
    assertThat(closer.outcome().get()).hasMessageStartingWith("close was interrupted");
    assertThat(closer.outcome().get().undelivered()).isEqualTo(3);
  }

  @Test
  void anInterruptedWorkerFailsTheCoordinator() throws Exception {
    Coordinator<Event> coordinator =
        builder().start((partition, event) -> Thread.currentThread().interrupt());
    coordinator.submit(new Event(0, 1));
    CoordinatorException failure = failureOf(coordinator);
    assertThat(failure).hasCauseInstanceOf(InterruptedException.class);
    assertThat(failure.undelivered()).isZero();
  }

  @Test
  void aSinkMayCloseButNotFeedItsOwnCoordinator() throws Exception {
    CompletableFuture<Coordinator<Event>> self = new CompletableFuture<>();
    try (Coordinator<Event> next = builder().onWatermark(watermark -> {}).start(this::sink);
        Coordinator<Event> coordinator =
            builder()
                .onWatermark(watermark -> {})
                .start(
                    (partition, event) -> {
                      Coordinator<Event> own = self.get();
                      assertThatIllegalStateException()
                          .isThrownBy(() -> own.submit(event))
                          .withMessageStartingWith("submit must not");
                      assertThatIllegalStateException().isThrownBy(() -> own.submitAll(List.of()));
                      assertThatIllegalStateException().isThrownBy(own::awaitDelivered);
                      own.close();
                      next.submit(event);
                    })) {
      self.complete(coordinator);
      coordinator.submitAll(events(1, 2, 3));
      until(() -> !diary.isEmpty());
      assertThatIllegalStateException().isThrownBy(() -> coordinator.submit(new Event(0, 4)));
    }
    assertThat(diary).containsExactly("p0 1", "p0 2", "p0 3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void underLoadEveryAcceptedRecordIsDeliveredOrCounted(boolean sinkThrows) throws Exception {
    for (int round = 0; round < 15; round++) {
      AtomicInteger delivered = new AtomicInteger();
      Coordinator<Event> coordinator =
          builder()
              .partitions(4)
              .queueCapacity(3)
              .onWatermark(watermark -> {})
              .start(
                  (partition, event) -> {
                    if (sinkThrows && partition == 2 && delivered.get() > 100) {
                      throw new IOException();
                    }
                    delivered.incrementAndGet();
                  });
      List<FutureTask<Integer>> producers = new ArrayList<>();
      for (boolean lists : List.of(false, true)) {
        FutureTask<Integer> producer =
            new FutureTask<>(() -> produceUntilRefused(coordinator, lists));
        producers.add(producer);
        new Thread(producer).start();
      }
      until(() -> sinkThrows ? producers.get(0).isDone() : delivered.get() > 100);
      CoordinatorException failure = failureOf(coordinator);

      assertThat(failure != null).isEqualTo(sinkThrows);
      assertThat(delivered.get() + (sinkThrows ? failure.undelivered() : 0))
          .isEqualTo(producers.get(0).get() + producers.get(1).get());
    }
  }

  private static int produceUntilRefused(Coordinator<Event> coordinator, boolean lists)
      throws InterruptedException {
    int accepted = 0;
    try {
      while (true) {
        if (lists) {
          coordinator.submitAll(List.of(new Event(accepted, 0), new Event(accepted + 1, 0)));
        } else {
          coordinator.submit(new Event(accepted, 0));
        }
        accepted += lists ? 2 : 1;
      }
    } catch (PartialSubmitException e) {
      return accepted + 2 - e.rejectedIndexes().length;
    } catch (IllegalStateException e) {
      return accepted;
    }
  }
}
