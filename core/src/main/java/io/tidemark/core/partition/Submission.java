package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code submitAll}. It reads the whole list first, to know which partitions must stay
 * awake. Then it goes chunk by chunk, so that a long list keeps all the partitions busy and
 * abreast. A chunk is sorted stably by partition, so that each inbox is locked once for it.
 */
final class Submission<T> {
  private static final int NONE = -1;

  private final Coordinator<T> coordinator;
  private final List<Inbox<T>> inboxes;

  // A partition is kept awake while the list still has a timed record for it. Were it idle
  // meanwhile, the merge would pass that record.
  private final int[] lastIndex;
  private final long[] earliestTime;
  private final boolean[] awake;

  // The list. Its records up to `readable` have given a key and a time; those from `next` on are
  // in no chunk yet.
  private final List<T> records;
  private final int[] partitions;
  private final long[] times;
  private int readable;
  private int next;

  // The chunk, of which the places from `sent` to `size` have not been accepted.
  private final RecordArray<T> sorted;
  private final int[] origins;
  private final int[] ends;
  private int sent;
  private int size;

  Submission(
      Coordinator<T> coordinator, List<Inbox<T>> inboxes, int batchSize, List<? extends T> list) {
    this.coordinator = coordinator;
    this.inboxes = inboxes;
    this.lastIndex = new int[inboxes.size()];
    this.earliestTime = new long[inboxes.size()];
    this.awake = new boolean[inboxes.size()];
    Arrays.fill(lastIndex, NONE);
    Arrays.fill(earliestTime, Long.MAX_VALUE);
    this.records = new ArrayList<>(list);
    this.partitions = new int[records.size()];
    this.times = new long[records.size()];
    this.origins = new int[(int) Math.min((long) batchSize * inboxes.size(), records.size())];
    this.sorted = new RecordArray<>(origins.length);
    this.ends = new int[inboxes.size()];
  }

  /** Has every record accepted, or throws a {@link PartialSubmitException}. */
  void send() {
    Throwable obstacle = read();
    try {
      while (next < readable) {
        Inbox.refuseIfInterrupted();
        keepAwakeFrom(next);
        sortChunk();
        sendChunk();
      }
    } catch (Throwable e) {
      obstacle = e;
    } finally {
      keepAwakeFrom(records.size());
    }
    if (obstacle != null) {
      if (obstacle instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new PartialSubmitException(rejected(), records.size(), obstacle);
    }
  }

  /** Reads up to the first record that has no key or time to give, and returns why it has none. */
  private @Nullable Throwable read() {
    int index = 0;
    try {
      for (; index < times.length; index++) {
        T record = records.get(index);
        int partition = coordinator.partitionOf(record);
        long time = coordinator.timeOf.applyAsLong(record);
        expect(index, partition, time);
        partitions[index] = partition;
        times[index] = time;
      }
      return null;
    } catch (Throwable e) { // An Error too, or a checked exception from another JVM language.
      return e;
    } finally {
      readable = index;
    }
  }

  /** Notes the list's next record. A partition is told at once, as the extractors may be slow. */
  private void expect(int index, int partition, long time) {
    if (time == NO_TIME) {
      return;
    }
    if (!awake[partition]) {
      if (lastIndex[partition] == NONE) {
        awake[partition] = inboxes.get(partition).expect(time);
      }
      earliestTime[partition] = Math.min(earliestTime[partition], time);
    }
    lastIndex[partition] = index;
  }

  /**
   * Lets go of the partitions with no time at {@code index} or after it. Those whose times were
   * future are asked again, since the clock may have caught up.
   */
  private void keepAwakeFrom(int index) {
    for (int partition = 0; partition < awake.length; partition++) {
      boolean awaited = lastIndex[partition] >= index;
      if (awaited && !awake[partition]) {
        awake[partition] = inboxes.get(partition).expect(earliestTime[partition]);
      } else if (!awaited && awake[partition]) {
        awake[partition] = false;
        inboxes.get(partition).stopExpecting();
      }
    }
  }

  private void sortChunk() {
    int end = next + Math.min(origins.length, readable - next);
    Arrays.fill(ends, 0);
    for (int i = next; i < end; i++) {
      ends[partitions[i]]++;
    }
    // Each end begins where its partition starts, and moves on with every record placed.
    for (int partition = 0, start = 0; partition < ends.length; partition++) {
      int count = ends[partition];
      ends[partition] = start;
      start += count;
    }
    for (int i = next; i < end; i++) {
      int place = ends[partitions[i]]++;
      sorted.set(place, records.get(i), times[i]);
      origins[place] = i;
    }
    sent = 0;
    size = end - next;
    next = end;
  }

  private void sendChunk() throws InterruptedException {
    for (int partition = 0; partition < ends.length; partition++) {
      Inbox<T> inbox = inboxes.get(partition);
      while (sent < ends[partition]) {
        int accepted = inbox.offer(sorted, sent, ends[partition] - sent);
        sent += accepted;
        if (accepted == 0) {
          coordinator.awaitRoom(inbox);
        }
      }
    }
  }

  private BitSet rejected() {
    BitSet indexes = new BitSet();
    for (int place = sent; place < size; place++) {
      indexes.set(origins[place]);
    }
    indexes.set(next, records.size());
    return indexes;
  }
}
