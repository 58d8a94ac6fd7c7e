package io.tidemark.strategies.exact;

/** How often W has moved of late, judged from samples of the stream. */
final class Pace {
  // With fewer records than this to a step of W, most blocks of the walk hold a step.
  private static final int LEAST_RECORDS_A_STEP = 24;

  // The first sample is short, so that a new stream soon finds its path.
  private static final int FIRST_SAMPLE = 128;
  private static final int SAMPLE = 512;
  private static final int LASTING_SAMPLES = 3;

  private boolean sampled;
  private int records;
  private double steps;
  private int fastSamples;

  /** Returns how many records to judge before asking again, at most {@code most}. */
  int nextChunk(int most) {
    return sampled ? most : Math.min(most, FIRST_SAMPLE);
  }

  /** Notes that W took at most {@code stepsTaken} steps in {@code recordsSeen} records. */
  void note(int recordsSeen, double stepsTaken) {
    records += recordsSeen;
    steps += stepsTaken;
    if (records >= (sampled ? SAMPLE : FIRST_SAMPLE)) {
      boolean fast = steps * LEAST_RECORDS_A_STEP > records;
      fastSamples = fast ? Math.min(fastSamples + 1, LASTING_SAMPLES) : 0;
      sampled = true;
      records = 0;
      steps = 0;
    }
  }

  /** Returns whether W moved often in the last sample. */
  boolean isFast() {
    return fastSamples > 0;
  }

  /**
   * Returns whether it has done so for several samples. A vector loop is very slow until it has
   * been compiled, so a stream should not enter one that it will hardly use.
   */
  boolean staysFast() {
    return fastSamples == LASTING_SAMPLES;
  }
}
