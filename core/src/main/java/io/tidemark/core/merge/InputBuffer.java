package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;

/** One input's pending watermarks: the oldest, and a capped deque of the later ones. */
final class InputBuffer {
  final int slot;
  private final int stagingCap;
  private long oldest = NO_TIME;
  private long latest = NO_TIME;
  private long[] staged = {}; // A ring, which grows up to the cap.
  private int first;
  private int stagedCount;

  InputBuffer(int slot, int stagingCap) {
    this.slot = slot;
    this.stagingCap = stagingCap;
  }

  /** Returns the key by which the heap orders this buffer. Only {@link #promote} changes it. */
  long oldest() {
    return oldest;
  }

  long latest() {
    return latest;
  }

  int stagedCount() {
    return stagedCount;
  }

  /** Stages a watermark if it is above the latest, discarding the oldest staged at the cap. */
  void stage(long watermark) {
    if (watermark <= latest) {
      return;
    }
    latest = watermark;
    if (stagedCount == stagingCap) {
      dropFirst();
    } else if (stagedCount == staged.length) {
      grow();
    }
    staged[index(stagedCount++)] = watermark;
  }

  /** Replaces the oldest watermark with the next one, which must exist. */
  void promote() {
    oldest = staged[first];
    dropFirst();
  }

  private void dropFirst() {
    first = index(1);
    stagedCount--;
  }

  private int index(int position) {
    int untilEnd = staged.length - first;
    return position < untilEnd ? first + position : position - untilEnd;
  }

  private void grow() {
    long[] larger = new long[(int) Math.min(stagingCap, 2L * stagedCount + 2)];
    for (int i = 0; i < stagedCount; i++) {
      larger[i] = staged[index(i)];
    }
    staged = larger;
    first = 0;
  }
}
