package io.tidemark.core.partition;

import io.tidemark.core.EventTime;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Routes records by key to partitions, each with a bounded queue and a thread that judges them in
 * batches and hands them to a sink, and merges the partitions' watermarks.
 *
 * <p>Records of one key keep their order. Every record accepted reaches the sink, or under {@code
 * DROP} the late-record output, exactly once, unless {@link #close} reports otherwise. No record
 * judged on time reaches the sink below a merged watermark that has been delivered.
 *
 * <p>A key is routed by its hash, or by its contents if it is an array. A partition with a timed
 * record queued or on its way is never idle. One that wakes starts from the merged watermark, so a
 * record which that has passed is late. An injected clock that steps back can delay idleness by one
 * timeout.
 *
 * <p>If the sink, a listener, the strategy or the clock throws, or a worker runs out of heap, every
 * partition stops and its sink is interrupted. Producers wait on a monitor, so before JDK 24 a
 * virtual thread that waits for room keeps its carrier.
 *
 * <p>Every method may be called by any number of threads. A sink or a listener may call all but
 * {@link #submit}, {@link #submitAll} and {@link #awaitDelivered}.
 *
 * @param <T> the type of the records
 */
public final class Coordinator<T> implements AutoCloseable {
  /*
   * Failing and closing must work while the heap is full. So they loop over arrays, and use no
   * lambda, iterator or new string.
   */

  private static final Logger LOG = System.getLogger(Coordinator.class.getPackageName());

  // A constant is made as its class is loaded, but a literal only when it is first used.
  private static final String NOT_STARTED = "a worker could not be started";
  private static final String INTERRUPTED = "close was interrupted";

  final Timekeeper timekeeper;
  final ToLongFunction<? super T> timeOf;
  private final Function<? super T, ?> keyOf;
  private final HashRouter router;
  private final int batchSize;
  private final SharedMerge merge;
  private final List<Partition<T>> partitions;
  private final List<Inbox<T>> inboxes;
  private final Worker[] workers;
  private final CrewThread[] threads;
  private final CoordinatorException failure = new CoordinatorException();
  private final AtomicInteger undrained;
  private final Object closingLock = new Object();
  private boolean closing;
  private volatile boolean inputEnded;
  private volatile boolean closed;

  Coordinator(
      Function<? super T, ?> keyOf,
      ToLongFunction<? super T> timeOf,
      int partitionCount,
      PartitionSettings<T> settings,
      SharedMerge merge) {
    this.keyOf = keyOf;
    this.timeOf = timeOf;
    this.router = new HashRouter(partitionCount);
    this.batchSize = settings.batchSize();
    this.merge = merge;
    this.partitions =
        IntStream.range(0, partitionCount)
            .mapToObj(id -> new Partition<>(id, settings, merge))
            .toList();
    this.inboxes = partitions.stream().map(partition -> partition.inbox).toList();
    this.timekeeper = new Timekeeper(this, partitions, settings);
    this.workers = partitions.stream().map(each -> new Worker(this, each)).toArray(Worker[]::new);
    this.threads =
        Stream.concat(Arrays.stream(workers), Stream.of(timekeeper)).toArray(CrewThread[]::new);
    this.undrained = new AtomicInteger(partitionCount);
  }

  /**
   * Begins to describe a coordinator. Both functions are called on the producers' threads.
   *
   * @param keyOf gives a record's key, which must not be null
   * @param timeOf gives a record's event time, or {@link EventTime#NO_TIME}
   */
  public static <T> CoordinatorBuilder<T> builder(
      Function<? super T, ?> keyOf, ToLongFunction<? super T> timeOf) {
    return new CoordinatorBuilder<>(keyOf, timeOf);
  }

  /**
   * Accepts a record, waiting while its partition's queue is full. If this throws, the record was
   * not accepted.
   *
   * @throws IllegalStateException if the coordinator is closed, or has failed with the cause given
   */
  public void submit(T record) throws InterruptedException {
    refuseOwnThread("submit");
    Inbox.refuseIfInterrupted();
    Inbox<T> inbox = inboxes.get(partitionOf(record));
    long time = timeOf.applyAsLong(record);
    if (inbox.offer(record, time)) {
      return;
    }
    // The queue may be full of untimed records, which would not keep the partition awake.
    boolean expected = inbox.expect(time);
    try {
      do {
        awaitRoom(inbox);
      } while (!inbox.offer(record, time));
    } finally {
      if (expected) {
        inbox.stopExpecting();
      }
    }
  }

  /**
   * Accepts records, waiting while queues are full. It costs less than submitting them singly. No
   * partition goes idle while a timed record of the list is still on its way to it. For that the
   * whole list is read first, which takes 16 bytes of heap a record.
   *
   * @throws PartialSubmitException saying which records were not accepted and why; if the reason is
   *     an interrupt, the thread's interrupt status is set
   */
  public void submitAll(List<? extends T> records) {
    refuseOwnThread("submitAll");
    new Submission<>(this, inboxes, batchSize, records).send();
  }

  /**
   * Waits until the records accepted before this call and the watermarks that they caused have been
   * delivered. Each partition that had no records also checks whether it is idle, so a test can
   * move the injected clock and call this rather than sleep.
   *
   * @throws IllegalStateException if the coordinator has failed, with the cause
   */
  public void awaitDelivered() throws InterruptedException {
    refuseOwnThread("awaitDelivered");
    List<Worker.Goal> goals = Arrays.stream(workers).map(Worker::hurry).toList();
    for (int i = 0; i < workers.length; i++) {
      workers[i].await(goals.get(i));
    }
    if (failure.happened()) {
      throw failure.refusal();
    }
  }

  /** Returns the merged watermark, or {@link EventTime#NO_TIME}. The listener may yet hear it. */
  public long currentWatermark() {
    return merge.currentWatermark();
  }

  /** Returns a partition's own watermark, which may be ahead of what it has delivered. */
  public long partitionWatermark(int partition) {
    return partitions.get(partition).state.currentWatermark();
  }

  /** Returns the partition that holds the merged watermark back; empty while all are idle. */
  public Optional<Integer> holdingBack() {
    return merge.holdingBack();
  }

  /** Returns whether the merge has stopped waiting for a partition. */
  public boolean isIdle(int partition) {
    return partitions.get(partition).isIdle();
  }

  /** Returns a partition's counters as its last batch left them. Time elapses also at rest. */
  public PartitionMetrics metrics(int partition) {
    return partitions.get(partition).state.metrics(timekeeper.elapsedMillis());
  }

  /** Returns the router, which tells the number of partitions and the partition of a key. */
  public HashRouter router() {
    return router;
  }

  /**
   * Ends finite input: does what {@link #close} does, and after the last record delivers the final
   * watermark, {@link Long#MAX_VALUE}, so that every window can fire. It never comes if a record
   * was not delivered. Calling this or {@code close} afterwards does nothing.
   *
   * @throws CoordinatorException if the coordinator failed, with the count of undelivered records
   * @throws IllegalStateException if {@code close} came first, or the failure was thrown before
   */
  public void endInput() {
    beginClosing(true);
    close();
    if (!inputEnded || failure.happened()) {
      throw failure.refusal();
    }
  }

  /**
   * Refuses further records, also from producers that are waiting, delivers the accepted ones,
   * flushes the strategies, and waits for the threads to end. Once a call has done so, later ones
   * do nothing. More input may follow elsewhere, so there is no final watermark: see {@link
   * #endInput}.
   *
   * <p>An interrupt during the wait gives up delivery: the sinks are interrupted, and this throws
   * when they have returned. An interrupt from before the call does not. Either way the interrupt
   * status is kept. From a sink or a listener, this only begins the closing and does not wait.
   *
   * @throws CoordinatorException if the coordinator failed, with the count of undelivered records
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    // An interrupt from before the call was meant for something else, and must not lose records.
    boolean interrupted = Thread.interrupted();
    beginClosing(false);
    boolean mayWait = !isOwnThread();
    if (mayWait) {
      interrupted |= joinAll();
      closed = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (mayWait) {
      failure.throwIfHappened(undelivered());
    }
  }

  int partitionOf(T record) {
    return router.partitionOf(keyOf.apply(Objects.requireNonNull(record, "record")));
  }

  void awaitRoom(Inbox<T> inbox) throws InterruptedException {
    if (!inbox.awaitRoom()) {
      throw failure.refusal();
    }
  }

  void start() {
    try {
      for (CrewThread thread : threads) {
        thread.start();
      }
    } catch (OutOfMemoryError noMoreThreads) {
      fail(NOT_STARTED, noMoreThreads);
      close();
    }
  }

  /** Stops every partition, and interrupts sinks that may be waiting. The first failure counts. */
  void fail(String what, Throwable cause) {
    if (!failure.record(what, cause)) {
      return;
    }
    for (Worker worker : workers) {
      worker.partition.abort();
    }
    timekeeper.dismiss();
    for (Worker worker : workers) {
      try {
        if (!worker.equals(Thread.currentThread())) {
          worker.interrupt();
        }
      } catch (Throwable ignored) {
        // It closes a channel that the sink is in, which can fail. The others must still hear.
      }
    }
    try {
      LOG.log(Level.ERROR, "the coordinator stops: " + what, cause);
    } catch (Throwable ignored) {
      // No heap, or a broken logger. The failure is still thrown by close.
    }
  }

  /** For a worker that has delivered everything. The last one knows that no record can follow. */
  void drained() {
    if (undrained.decrementAndGet() == 0 && inputEnded && !failure.happened()) {
      merge.end();
    }
  }

  /** Refuses a call with which a worker could come to wait for itself. */
  private void refuseOwnThread(String method) {
    if (isOwnThread()) {
      throw new IllegalStateException(
          method + " must not be called from a sink or a listener, where it could wait for itself");
    }
  }

  /** The first call decides whether a final watermark comes. */
  private void beginClosing(boolean endsInput) {
    synchronized (closingLock) {
      if (!closing) {
        closing = true;
        inputEnded = endsInput;
        for (Worker worker : workers) {
          worker.partition.inbox.close();
        }
        timekeeper.dismiss();
      }
    }
  }

  /** Waits for every thread whatever happens, and returns whether it was interrupted. */
  private boolean joinAll() {
    boolean interrupted = false;
    for (CrewThread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          fail(INTERRUPTED, e);
        }
      }
    }
    return interrupted;
  }

  private long undelivered() {
    long undelivered = 0;
    for (Worker worker : workers) {
      undelivered += worker.partition.inbox.accepted() - worker.partition.delivered();
    }
    return undelivered;
  }

  private boolean isOwnThread() {
    return Thread.currentThread() instanceof CrewThread thread && thread.crew == this;
  }
}
