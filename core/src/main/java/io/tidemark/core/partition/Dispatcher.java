package io.tidemark.core.partition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The producers' side of a coordinator. Keys and times are extracted on the producer's thread, so a
 * record that has none to give is refused there and harms nobody else.
 */
final class Dispatcher<T> {
  private final Function<? super T, ?> keyOf;
  private final ToLongFunction<? super T> timeOf;
  private final HashRouter router;
  private final List<Inbox<T>> inboxes;
  private final long chunkSize;
  private final Supplier<IllegalStateException> refusal;

  Dispatcher(
      Function<? super T, ?> keyOf,
      ToLongFunction<? super T> timeOf,
      List<Inbox<T>> inboxes,
      int batchSize,
      Supplier<IllegalStateException> refusal) {
    this.keyOf = keyOf;
    this.timeOf = timeOf;
    this.router = new HashRouter(inboxes.size());
    this.inboxes = inboxes;
    this.chunkSize = (long) batchSize * inboxes.size();
    this.refusal = refusal;
  }

  HashRouter router() {
    return router;
  }

  void submit(T record) throws InterruptedException {
    refuseIfInterrupted();
    Inbox<T> inbox = inboxes.get(partitionOf(record));
    long time = timeOf.applyAsLong(record);
    while (!inbox.offer(record, time)) {
      awaitRoom(inbox);
    }
  }

  /** Goes chunk by chunk, so that a long list keeps all the partitions busy and abreast. */
  void submitAll(List<? extends T> list) {
    List<T> records = new ArrayList<>(list);
    int next = 0;
    Chunk chunk = null;
    try {
      while (next < records.size()) {
        refuseIfInterrupted();
        chunk = new Chunk(records, next, (int) Math.min(chunkSize, records.size() - next));
        next += chunk.sorted.length();
        chunk.send();
        if (chunk.badRecord != null) {
          throw chunk.badRecord;
        }
      }
    } catch (InterruptedException | RuntimeException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      BitSet rejected = chunk == null ? new BitSet() : chunk.unsent();
      rejected.set(next, records.size());
      throw new PartialSubmitException(rejected, records.size(), e);
    }
  }

  private int partitionOf(T record) {
    return router.partitionOf(keyOf.apply(Objects.requireNonNull(record, "record")));
  }

  private void awaitRoom(Inbox<T> inbox) throws InterruptedException {
    if (!inbox.awaitRoom()) {
      throw refusal.get();
    }
  }

  // Even when there is room: otherwise a producer that never waits could not be stopped.
  private static void refuseIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Consecutive records, sorted stably by partition so that each inbox is locked once. */
  private final class Chunk {
    private final RecordArray<T> sorted;
    private final int[] origins;
    private final int[] ends = new int[inboxes.size()];
    private int sent;

    /** Why the chunk ends early: the next record has no key or time to give. */
    private @Nullable RuntimeException badRecord;

    Chunk(List<T> records, int first, int limit) {
      int[] partitions = new int[limit];
      long[] times = new long[limit];
      int[] counts = new int[ends.length];
      int size = 0;
      try {
        for (; size < limit; size++) {
          T record = records.get(first + size);
          partitions[size] = partitionOf(record);
          times[size] = timeOf.applyAsLong(record);
          counts[partitions[size]]++;
        }
      } catch (RuntimeException e) {
        badRecord = e;
      }
      sorted = new RecordArray<>(size);
      origins = new int[size];
      // Each end begins where its partition starts, and moves on with every record placed.
      for (int partition = 1; partition < ends.length; partition++) {
        ends[partition] = ends[partition - 1] + counts[partition - 1];
      }
      for (int i = 0; i < size; i++) {
        int place = ends[partitions[i]]++;
        sorted.set(place, records.get(first + i), times[i]);
        origins[place] = first + i;
      }
    }

    /**
     * Sorting sends one partition's newest records before another's oldest. Were that other one
     * idle meanwhile, the merge would pass its records, so every partition is told first.
     */
    void send() throws InterruptedException {
      List<Inbox<T>> expecting = new ArrayList<>();
      try {
        for (int partition = 0, from = 0; partition < ends.length; from = ends[partition++]) {
          Inbox<T> inbox = inboxes.get(partition);
          if (from < ends[partition] && inbox.expect(sorted, from, ends[partition] - from)) {
            expecting.add(inbox);
          }
        }
        for (int partition = 0; partition < ends.length; partition++) {
          sendTo(inboxes.get(partition), ends[partition]);
        }
      } finally {
        expecting.forEach(Inbox::stopExpecting);
      }
    }

    private void sendTo(Inbox<T> inbox, int end) throws InterruptedException {
      while (sent < end) {
        int accepted = inbox.offer(sorted, sent, end - sent);
        sent += accepted;
        if (accepted == 0) {
          awaitRoom(inbox);
        }
      }
    }

    BitSet unsent() {
      BitSet indexes = new BitSet();
      for (int place = sent; place < origins.length; place++) {
        indexes.set(origins[place]);
      }
      return indexes;
    }
  }
}
