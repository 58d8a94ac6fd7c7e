package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.util.function.LongSupplier;

/**
 * Where any number of producers meet one partition's worker: its bounded queue, and whether it is
 * idle. Only the {@code await} methods block.
 */
final class Inbox<T> {
  /*
   * One lock covers the queue and every change of  A timed record wakes the partition as
   * it enters, and the partition sleeps only while none is queued or expected, so whichever comes
   * first, a queued timed record never finds itself in an idle partition. The merge's lock is taken
   * inside this one and never the other way round.
   *
   * The lock is a monitor because a monitor needs no heap. A ReentrantLock allocates to queue and
   * to signal, so with the heap full it could not release the producers.
   *
   * The worker is notified twice a batch at most: by the first record, and by the one that fills
   * the batch. Between the two it lingers briefly, so that single records still travel together.
   */

  private static final long LINGER_MILLIS = 1;

  private final PartitionStateManager state;
  private final SharedMerge merge;
  private final LongSupplier clock;
  private final boolean needsClock;
  private final int batchSize;
  private final RecordArray<T> ring;
  private int head;
  private int size;
  private volatile boolean idle;
  private long accepted;
  private int expected;
  private boolean awakeOnlyForExpected;
  private boolean closed;
  private boolean hurried;
  private boolean roused;

  Inbox(
      PartitionSettings<T> settings,
      int batchSize,
      PartitionStateManager state,
      SharedMerge merge) {
    WatermarkConfig config = settings.config();
    this.state = state;
    this.merge = merge;
    this.clock = settings.clocks().wall();
    this.needsClock = config.maxFutureSkew().isPresent() && config.idleTimeout().isPresent();
    this.batchSize = batchSize;
    this.ring = new RecordArray<>(settings.queueCapacity());
  }

  /** Accepts a record, unless the queue is full or closed. */
  synchronized boolean offer(T record, long time) {
    if (closed || room() == 0) {
      return false;
    }
    if (idle && RecordArray.isTimed(time, futureLimitNow())) {
      wake();
    }
    ring.set(wrap(head + size), record, time);
    added(1);
    return true;
  }

  /** Accepts as many of the records as there is room for, in order, and returns how many. */
  synchronized int offer(RecordArray<T> records, int from, int count) {
    int fitting = closed ? 0 : Math.min(count, room());
    if (idle && records.anyTimed(from, fitting, futureLimitNow())) {
      wake();
    }
    int tail = wrap(head + size);
    int straight = beforeEnd(tail, fitting);
    records.copyTo(from, ring, tail, straight);
    records.copyTo(from + straight, ring, 0, fitting - straight);
    added(fitting);
    return fitting;
  }

  /**
   * Wakes the partition for a record that a producer will offer, if its time counts as one. Returns
   * whether it does; the partition then stays awake until {@link #stopExpecting}.
   */
  synchronized boolean expect(long time) {
    if (closed || !RecordArray.isTimed(time, futureLimitNow())) {
      return false;
    }
    awakeOnlyForExpected |= idle;
    wake();
    expected++;
    return true;
  }

  synchronized void stopExpecting() {
    if (--expected == 0 && awakeOnlyForExpected) {
      awakeOnlyForExpected = false;
      rouse(); // No alarm is set, and the record may never have come.
    }
  }

  private void added(int count) {
    accepted += count;
    int before = size;
    size += count;
    if (count > 0 && (before == 0 || (before < batchSize && size >= batchSize))) {
      notifyAll();
    }
  }

  /** Waits until another offer is worth making. Returns false if the inbox is closed. */
  synchronized boolean awaitRoom() throws InterruptedException {
    refuseIfInterrupted();
    while (!closed && room() == 0) {
      wait();
    }
    return !closed;
  }

  /** Waits for a batch, or to be roused. Returns false once the inbox is closed and empty. */
  @SuppressWarnings("WaitNotInLoop") // Ending the linger early only makes for a smaller batch.
  synchronized boolean awaitWork() throws InterruptedException {
    refuseIfInterrupted();
    while (size == 0 && !roused && mayWait()) {
      wait();
    }
    if (size > 0 && size < batchSize && mayWait()) {
      wait(LINGER_MILLIS);
    }
    roused = false;
    hurried &= size > batchSize;
    return !closed || size > 0;
  }

  private boolean mayWait() {
    return !closed && !hurried;
  }

  /** For a thread that need not wait this time: otherwise a busy one could not be stopped. */
  static void refuseIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Moves the oldest records to {@code batch}, and returns how many. */
  synchronized int take(RecordArray<T> batch) {
    notifyAll();
    int count = Math.min(size, batch.length());
    int straight = beforeEnd(head, count);
    ring.copyTo(head, batch, 0, straight);
    ring.copyTo(0, batch, straight, count - straight);
    ring.release(head, straight);
    ring.release(0, count - straight);
    head = wrap(head + count);
    size -= count;
    return count;
  }

  /**
   * Makes the partition idle, unless a timed record is queued or expected. In that case the worker
   * will have another step to take, and needs no alarm for it.
   */
  synchronized void sleepIfSilent() {
    if (expected > 0) {
      awakeOnlyForExpected = true;
    } else if (size == 0 || !anyQueuedIsTimed()) {
      idle = true;
      merge.leave(state.partitionId());
    }
  }

  synchronized void wake() {
    if (idle) {
      merge.rejoin(state);
      idle = false; // Last: a worker that reads false without the lock goes on to judge.
    }
  }

  /** Takes no lock. */
  boolean isIdle() {
    return idle;
  }

  /** Makes the worker take a step, with an empty batch if nothing is queued. */
  synchronized void rouse() {
    if (size == 0) {
      roused = true;
      notifyAll();
    }
  }

  /** Makes the worker take what is queued, or else an empty batch, without waiting for more. */
  synchronized void hurry() {
    hurried = true;
    notifyAll();
  }

  /** Accepts nothing more, and releases whoever waits. What is queued can still be taken. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** Returns how many records have ever been accepted. */
  synchronized long accepted() {
    return accepted;
  }

  private boolean anyQueuedIsTimed() {
    long limit = futureLimitNow();
    int straight = beforeEnd(head, size);
    return ring.anyTimed(head, straight, limit) || ring.anyTimed(0, size - straight, limit);
  }

  /** Returns the greatest time that counts as one, for records that no batch has yet. */
  private long futureLimitNow() {
    return needsClock ? state.futureLimit(clock.getAsLong()) : Long.MAX_VALUE;
  }

  private int room() {
    return ring.length() - size;
  }

  private int beforeEnd(int from, int count) {
    return Math.min(count, ring.length() - from);
  }

  private int wrap(int index) {
    return index < ring.length() ? index : index - ring.length();
  }
}
