package io.tidemark.core.partition;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Where any number of producers meet one partition's worker. Only the {@code await} methods block.
 */
final class Inbox<T> {
  /*
   * One lock covers the queue and every change of idleness. A timed record wakes the partition as
   * it enters, and the partition sleeps only while none is queued, so whichever comes first, a
   * queued timed record never finds itself in an idle partition. The merge's lock is taken inside
   * this one and never the other way round.
   *
   * The worker is signalled twice a batch at most: by the first record, and by the one that fills
   * the batch. Between the two it lingers briefly, so that single records still travel together.
   */

  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasWork = lock.newCondition();
  private final Condition hasRoom = lock.newCondition();
  private final RecordRing<T> queue;
  private final int batchSize;
  private final Idleness idleness;
  private long accepted;
  private int expected;
  private boolean closed;
  private boolean hurried;

  Inbox(int capacity, int batchSize, Idleness idleness) {
    this.queue = new RecordRing<>(capacity);
    this.batchSize = batchSize;
    this.idleness = idleness;
  }

  /** Accepts a record, unless the queue is full or closed. */
  boolean offer(T record, long time) {
    lock.lock();
    try {
      if (closed || queue.room() == 0) {
        return false;
      }
      if (idleness.isIdle() && RecordArray.isTimed(time, idleness.futureLimitNow())) {
        idleness.wake();
      }
      queue.add(record, time);
      added(1);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Accepts as many of the records as there is room for, in order, and returns how many. */
  int offer(RecordArray<T> records, int from, int count) {
    lock.lock();
    try {
      int fitting = closed ? 0 : Math.min(count, queue.room());
      if (idleness.isIdle() && records.anyTimed(from, fitting, idleness.futureLimitNow())) {
        idleness.wake();
      }
      queue.add(records, from, fitting);
      added(fitting);
      return fitting;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Wakes the partition for records that a producer is about to offer, if one of them is timed.
   * Returns whether one is; the partition then stays awake until {@link #stopExpecting}.
   */
  boolean expect(RecordArray<T> records, int from, int count) {
    lock.lock();
    try {
      if (closed || !records.anyTimed(from, count, idleness.futureLimitNow())) {
        return false;
      }
      idleness.wake();
      expected++;
      return true;
    } finally {
      lock.unlock();
    }
  }

  void stopExpecting() {
    locked(() -> expected--);
  }

  private void added(int count) {
    accepted += count;
    if (queue.size() == count || queue.size() >= batchSize) {
      hasWork.signal();
    }
  }

  /** Waits until another offer is worth making. Returns false if the inbox is closed. */
  boolean awaitRoom() throws InterruptedException {
    lock.lockInterruptibly();
    try {
      while (!closed && queue.room() == 0) {
        hasRoom.await();
      }
      return !closed;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Waits for a batch, but no longer than {@code patienceNanos} for its first record. Returns false
   * once the inbox is closed and empty.
   */
  @SuppressWarnings("WaitNotInLoop") // Waking early only makes for a smaller batch.
  boolean awaitWork(long patienceNanos) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      if (queue.size() == 0 && mayWait()) {
        hasWork.awaitNanos(patienceNanos);
      }
      if (queue.size() > 0 && queue.size() < batchSize && mayWait()) {
        hasWork.awaitNanos(LINGER_NANOS);
      }
      hurried &= queue.size() > batchSize;
      return !closed || queue.size() > 0;
    } finally {
      lock.unlock();
    }
  }

  private boolean mayWait() {
    return !closed && !hurried;
  }

  /** Moves the oldest records to {@code batch}, and returns how many. */
  int take(RecordArray<T> batch) {
    lock.lock();
    try {
      hasRoom.signalAll();
      return queue.moveTo(batch);
    } finally {
      lock.unlock();
    }
  }

  /** Makes the partition idle, unless a timed record is queued or expected. */
  void sleepIfSilent() {
    locked(
        () -> {
          if (expected == 0 && (queue.size() == 0 || !queue.anyTimed(idleness.futureLimitNow()))) {
            idleness.sleep();
          }
        });
  }

  void wake() {
    locked(idleness::wake);
  }

  /** Makes the worker take what is queued, or else an empty batch, without waiting for more. */
  void hurry() {
    locked(
        () -> {
          hurried = true;
          hasWork.signal();
        });
  }

  /** Accepts nothing more, and releases whoever waits. What is queued can still be taken. */
  void close() {
    locked(
        () -> {
          closed = true;
          hasWork.signal();
          hasRoom.signalAll();
        });
  }

  /** Returns how many records have ever been accepted. */
  long accepted() {
    lock.lock();
    try {
      return accepted;
    } finally {
      lock.unlock();
    }
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }
}
