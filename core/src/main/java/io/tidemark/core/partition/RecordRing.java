package io.tidemark.core.partition;

/** A bounded first-in, first-out queue of records and their times. Its owner does the locking. */
final class RecordRing<T> {
  private final RecordArray<T> slots;
  private int head;
  private int size;

  RecordRing(int capacity) {
    this.slots = new RecordArray<>(capacity);
  }

  int size() {
    return size;
  }

  int room() {
    return slots.length() - size;
  }

  /** Appends a record, for which there must be room. */
  void add(T record, long time) {
    slots.set(wrap(head + size), record, time);
    size++;
  }

  /** Appends records, for which there must be room. */
  void add(RecordArray<T> source, int from, int count) {
    int tail = wrap(head + size);
    int straight = beforeEnd(tail, count);
    source.copyTo(from, slots, tail, straight);
    source.copyTo(from + straight, slots, 0, count - straight);
    size += count;
  }

  /** Moves as many of the oldest records as fit to the start of {@code batch}, and counts them. */
  int moveTo(RecordArray<T> batch) {
    int count = Math.min(size, batch.length());
    int straight = beforeEnd(head, count);
    slots.copyTo(head, batch, 0, straight);
    slots.copyTo(0, batch, straight, count - straight);
    slots.release(head, straight);
    slots.release(0, count - straight);
    head = wrap(head + count);
    size -= count;
    return count;
  }

  boolean anyTimed(long futureLimit) {
    int straight = beforeEnd(head, size);
    return slots.anyTimed(head, straight, futureLimit)
        || slots.anyTimed(0, size - straight, futureLimit);
  }

  private int beforeEnd(int from, int count) {
    return Math.min(count, slots.length() - from);
  }

  private int wrap(int index) {
    return index < slots.length() ? index : index - slots.length();
  }
}
