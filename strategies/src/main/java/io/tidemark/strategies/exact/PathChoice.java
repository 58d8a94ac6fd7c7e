package io.tidemark.strategies.exact;

/** All that {@code exact} learns of a stream, and so which path the next chunk takes. */
final class PathChoice {
  // A step of W costs the walk about as much as chaining this many records saves.
  private static final int LEAST_RECORDS_A_STEP = 32;

  // On fewer records, setting the path up costs more than it saves.
  private static final int LEAST_TO_SKIM = 64;
  private static final int LEAST_TO_SWEEP = 256;

  // Beyond this, a branch on whether a record is late is mispredicted too often.
  private static final int MANY_LATE_ONE_IN = 24;

  // The first sample is short, so that a new stream soon finds its path.
  private static final int FIRST_SAMPLE = 128;
  private static final int SAMPLE = 512;

  final Backoff skim = new Backoff();
  final Backoff sweep = new Backoff();
  final Backoff fours = new Backoff();
  private final double leastStep;

  // Of the sample in hand, which may span many batches.
  private int sample = FIRST_SAMPLE;
  private int records;
  private int late;
  private int steps;
  private double advance;

  // Of the last whole sample.
  private boolean walks = true;
  private boolean manyLate;

  PathChoice(long minAdvance) {
    leastStep = minAdvance + 1.0;
  }

  /** Returns how many records to judge before asking again, at most {@code most}. */
  int nextChunk(int most) {
    return sample == SAMPLE ? most : Math.min(most, sample);
  }

  /**
   * Notes a chunk, and returns the size of the sample that it completes, or 0.
   *
   * @param stepsWalked the steps of W, which only a walk counts
   * @param advanced how far W moved
   */
  int note(int chunk, int lateInChunk, int stepsWalked, double advanced) {
    records += chunk;
    late += lateInChunk;
    steps += stepsWalked;
    advance += advanced;
    return records < sample ? 0 : endSample();
  }

  private int endSample() {
    int size = records;
    // Each step is longer than minAdvance, which caps the number of those that were not counted.
    walks = (walks ? steps : advance / leastStep) * LEAST_RECORDS_A_STEP <= size;
    manyLate = late > size / MANY_LATE_ONE_IN;
    sample = SAMPLE;
    records = 0;
    late = 0;
    steps = 0;
    advance = 0;
    return size;
  }

  /** Returns whether W moves so seldom that a branch on each step pays. */
  boolean walks() {
    return walks;
  }

  boolean manyLate() {
    return manyLate;
  }

  /** Returns whether to try the skim on a chunk of this size. */
  boolean skims(int chunk) {
    return chunk >= LEAST_TO_SKIM && skim.isDue();
  }

  boolean sweeps(int chunk) {
    return chunk >= LEAST_TO_SWEEP && sweep.isDue();
  }

  /** Returns whether passing over fours paid, though it had to stop this often. */
  static boolean fewStops(int stops, int chunk) {
    return stops <= 4 + chunk / LEAST_RECORDS_A_STEP;
  }

  /** Says when a path is worth another try: each failure in a row lengthens the pause. */
  static final class Backoff {
    private static final int LONGEST_PAUSE = 255;

    private int nextPause;
    private int pauseLeft;

    boolean isDue() {
      if (pauseLeft == 0) {
        return true;
      }
      pauseLeft--;
      return false;
    }

    void note(boolean paidOff) {
      pauseLeft = paidOff ? 0 : nextPause;
      nextPause = paidOff ? nextPause / 4 : Math.min(4 * nextPause + 3, LONGEST_PAUSE);
    }
  }
}
