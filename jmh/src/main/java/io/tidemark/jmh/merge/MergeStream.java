package io.tidemark.jmh.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * An endless stream of watermarks: the one at position p has the value p, and comes from the input
 * that a prepared cycle names. Before position 0 every input has sent one opening watermark.
 */
final class MergeStream {
  /** Positions before the order repeats: too many for a branch predictor to learn. */
  static final int CYCLE = 1 << 17;

  private static final long SEED = 0x71de;
  private static final int CHECK_BUDGET = 1 << 21;

  private final int inputs;
  private final int[] senders = new int[CYCLE];

  MergeStream(String order, int inputs) {
    if (inputs < 2 || inputs > CYCLE) {
      throw new IllegalArgumentException("inputs must be from 2 to " + CYCLE + ": " + inputs);
    }
    this.inputs = inputs;
    switch (order) {
      case "round-robin" -> Arrays.setAll(senders, position -> position % inputs);
      case "stalled" -> Arrays.setAll(senders, position -> 1 + position % (inputs - 1));
      case "random" -> {
        // Shuffled rather than drawn: an input that no draw hit would stall the output for ever.
        Arrays.setAll(senders, position -> position % inputs);
        shuffle();
      }
      default ->
          throw new IllegalArgumentException(
              "unknown order '" + order + "'; choose from round-robin, random, stalled");
    }
  }

  int sender(long position) {
    return senders[(int) position & (CYCLE - 1)];
  }

  /**
   * Sends the opening watermarks and the start of the stream, and compares every answer with a
   * plain scan.
   *
   * @return the position that comes next
   */
  long open(MergeSubject subject) throws Exception {
    long[] latest = openings();
    for (int input = 0; input < inputs; input++) {
      expect(input < inputs - 1 ? NO_TIME : least(latest), subject.accept(input, latest[input]));
    }
    long output = least(latest);
    int checked = Math.min(CHECK_BUDGET / inputs, 4096);
    for (int position = 0; position < checked; position++) {
      latest[sender(position)] = position;
      long least = least(latest);
      expect(least > output ? least : NO_TIME, subject.accept(sender(position), position));
      output = least;
    }
    return checked;
  }

  /** Ends the stream: the slowest input catches up, and the answer must match a plain scan. */
  void checkAt(long next, MergeSubject subject) throws Exception {
    long[] latest = openings();
    for (long position = Math.max(0, next - CYCLE); position < next; position++) {
      latest[sender(position)] = position;
    }
    long output = least(latest);
    int slowest = 0;
    while (latest[slowest] != output) {
      slowest++;
    }
    latest[slowest] = next;
    expect(least(latest), subject.accept(slowest, next));
  }

  private long[] openings() {
    long[] openings = new long[inputs];
    Arrays.setAll(openings, input -> input - inputs);
    return openings;
  }

  private void shuffle() {
    SplittableRandom random = new SplittableRandom(SEED);
    for (int i = CYCLE - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int sender = senders[i];
      senders[i] = senders[other];
      senders[other] = sender;
    }
  }

  private static long least(long[] latest) {
    return Arrays.stream(latest).min().orElseThrow();
  }

  private static void expect(long expected, long emitted) {
    if (emitted != expected) {
      throw new IllegalStateException(
          "the merger emitted " + emitted + " where a plain scan gives " + expected);
    }
  }
}
