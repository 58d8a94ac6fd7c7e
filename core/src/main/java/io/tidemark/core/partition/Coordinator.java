package io.tidemark.core.partition;

import io.tidemark.core.EventTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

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
  private final SharedMerge merge;
  private final List<Partition<T>> partitions;
  private final Workers workers;
  private final Dispatcher<T> dispatcher;

  Coordinator(
      Function<? super T, ?> keyOf,
      ToLongFunction<? super T> timeOf,
      int partitionCount,
      PartitionSettings<T> settings,
      SharedMerge merge) {
    this.merge = merge;
    this.partitions =
        IntStream.range(0, partitionCount)
            .mapToObj(id -> new Partition<>(id, settings, merge))
            .toList();
    this.workers = new Workers(partitions, settings, merge);
    List<Inbox<T>> inboxes = partitions.stream().map(partition -> partition.inbox).toList();
    this.dispatcher =
        new Dispatcher<>(keyOf, timeOf, inboxes, settings.batchSize(), workers.failure);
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

  void start() {
    workers.start();
  }

  /**
   * Accepts a record, waiting while its partition's queue is full. If this throws, the record was
   * not accepted.
   *
   * @throws IllegalStateException if the coordinator is closed, or has failed with the cause given
   */
  public void submit(T record) throws InterruptedException {
    workers.refuseOwnThread("submit");
    dispatcher.submit(record);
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
    workers.refuseOwnThread("submitAll");
    dispatcher.submitAll(records);
  }

  /**
   * Waits until the records accepted before this call and the watermarks that they caused have been
   * delivered. Each partition that had no records also checks whether it is idle, so a test can
   * move the injected clock and call this rather than sleep.
   *
   * @throws IllegalStateException if the coordinator has failed, with the cause
   */
  public void awaitDelivered() throws InterruptedException {
    workers.refuseOwnThread("awaitDelivered");
    workers.awaitDelivered();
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
    return partitions.get(partition).state.metrics(workers.timekeeper.elapsedMillis());
  }

  /** Returns the router, which tells the number of partitions and the partition of a key. */
  public HashRouter router() {
    return dispatcher.router();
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
    workers.endInput();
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
    workers.close();
  }
}
