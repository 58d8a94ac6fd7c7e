package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Arrays;

/** The clocks of a sample's rows in order, to tell whether a stream ran on during a silence. */
final class RowClocks {
  private static final int PARTS = 4;

  private final long[] sorted;
  private final boolean whole;

  RowClocks(Evidence evidence) {
    sorted =
        Arrays.stream(evidence.soundRows())
            .mapToLong(evidence::clock)
            .filter(clock -> clock != NO_TIME)
            .sorted()
            .toArray();
    whole = evidence.sample.isWhole();
  }

  boolean isEmpty() {
    return sorted.length == 0;
  }

  long first() {
    return sorted[0];
  }

  long last() {
    return sorted[sorted.length - 1];
  }

  /**
   * Whether this many records came in the later three quarters of it, and not all at its very end,
   * as they do after a pause of the whole stream.
   */
  boolean runOn(Silence silence, int fewest) {
    long from = silence.fromMillis() + silence.millis() / PARTS;
    long to = silence.fromMillis() + silence.millis();
    int inside = below(to + (silence.ended() ? 0 : 1)) - below(from);
    // A short silence can lie between two stretches of the sample.
    boolean unseen = !whole && below(to) == below(silence.fromMillis());
    boolean throughout = below(to - silence.millis() / PARTS) > below(from);
    return unseen
        || (inside >= fewest && (throughout || (!silence.ended() && inside >= sorted.length / 10)));
  }

  private int below(long clock) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < clock) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
