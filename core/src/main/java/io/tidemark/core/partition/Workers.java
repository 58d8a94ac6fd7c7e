package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The threads of one coordinator: how they start, fail together and end. Safe from any thread. */
final class Workers {
  private static final Logger LOG = System.getLogger(Workers.class.getPackageName());
  private static final long LONGEST_PATIENCE_MILLIS = 100;

  private final List<Worker> workers = new ArrayList<>();
  private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
  private volatile boolean closed;

  private record Failure(String what, Throwable cause) {}

  Workers(List<? extends Partition<?>> partitions, WatermarkConfig config) {
    for (Partition<?> partition : partitions) {
      workers.add(new Worker(this, partition, patienceNanos(config)));
    }
  }

  /** Returns how long a worker with no records waits, in real time, to look at the clock again. */
  static long patienceNanos(WatermarkConfig config) {
    long timeout = config.idleTimeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    return TimeUnit.MILLISECONDS.toNanos(
        Math.max(1, Math.min(timeout / 4, LONGEST_PATIENCE_MILLIS)));
  }

  void start() {
    try {
      workers.forEach(Thread::start);
    } catch (OutOfMemoryError noMoreThreads) {
      fail("a worker could not be started", noMoreThreads);
      close();
    }
  }

  /** Stops every partition, and interrupts sinks that may be waiting. The first failure counts. */
  void fail(String what, Throwable cause) {
    if (failure.compareAndSet(null, new Failure(what, cause))) {
      workers.forEach(worker -> worker.partition.abort());
      workers.stream()
          .filter(worker -> !worker.equals(Thread.currentThread()))
          .forEach(Thread::interrupt);
      LOG.log(Level.ERROR, "the coordinator stops: " + what, cause);
    }
  }

  /** Returns what to throw at a producer whose inbox is closed. */
  IllegalStateException refusal() {
    Failure failed = failure.get();
    return failed == null
        ? new IllegalStateException("the coordinator is closed")
        : new IllegalStateException(
            "the coordinator has stopped: " + failed.what() + ": " + failed.cause(),
            failed.cause());
  }

  /** Refuses a call with which a worker could come to wait for itself. */
  void refuseOwnThread(String method) {
    if (isOwnThread()) {
      throw new IllegalStateException(
          method + " must not be called from a sink or a listener, where it could wait for itself");
    }
  }

  void awaitDelivered() throws InterruptedException {
    List<Worker.Goal> goals = workers.stream().map(Worker::hurry).toList();
    for (int i = 0; i < goals.size(); i++) {
      workers.get(i).await(goals.get(i));
    }
    if (failure.get() != null) {
      throw refusal();
    }
  }

  void close() {
    if (closed) {
      return;
    }
    // An interrupt from before the call was meant for something else, and must not lose records.
    boolean interrupted = Thread.interrupted();
    workers.forEach(worker -> worker.partition.inbox.close());
    boolean mayWait = !isOwnThread();
    if (mayWait) {
      interrupted |= joinAll();
      closed = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Failure failed = failure.get();
    if (mayWait && failed != null) {
      throw new CoordinatorException(failed.what(), failed.cause(), undelivered());
    }
  }

  /** Waits for every thread whatever happens, and returns whether it was interrupted. */
  private boolean joinAll() {
    boolean interrupted = false;
    for (Worker worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException e) {
          interrupted = true;
          fail("close was interrupted", e);
        }
      }
    }
    return interrupted;
  }

  private long undelivered() {
    return workers.stream()
        .mapToLong(worker -> worker.partition.inbox.accepted() - worker.partition.delivered())
        .sum();
  }

  private boolean isOwnThread() {
    return Thread.currentThread() instanceof Worker worker && worker.crew == this;
  }
}
