package io.tidemark.simulator.window;

/**
 * Windows {@code [start, start + size)} that start at the offset and every slide before and after
 * it. They tumble if the slide is the size, and hop if it is less. Immutable.
 *
 * @param offsetMillis from the epoch; it is reduced to less than a slide
 */
public record FixedWindows(long sizeMillis, long slideMillis, long offsetMillis)
    implements Windows {
  /** The most windows that one record may belong to. */
  public static final int MOST_FOR_A_RECORD = 10_000;

  /**
   * Checks the lengths.
   *
   * @throws IllegalArgumentException if one is below 1, if the windows leave gaps, or if a record
   *     would be in more than {@link #MOST_FOR_A_RECORD}
   */
  public FixedWindows {
    if (sizeMillis < 1) {
      throw new IllegalArgumentException("window must be at least 1ms");
    }
    if (slideMillis < 1) {
      throw new IllegalArgumentException("slide must be at least 1ms");
    }
    if (slideMillis > sizeMillis) {
      throw new IllegalArgumentException(
          "slide must not be longer than the window, or some records would be in none");
    }
    long each = (sizeMillis - 1) / slideMillis + 1;
    if (each > MOST_FOR_A_RECORD) {
      throw new IllegalArgumentException(
          "slide would put a record in %s windows, past the limit of %s; choose a longer one"
              .formatted(each, MOST_FOR_A_RECORD));
    }
    offsetMillis = Math.floorMod(offsetMillis, slideMillis);
  }

  /** Returns tumbling windows that are aligned to the epoch. */
  public static FixedWindows tumbling(long sizeMillis) {
    return new FixedWindows(sizeMillis, sizeMillis, 0);
  }

  /** Returns whether the windows overlap. */
  public boolean hop() {
    return slideMillis < sizeMillis;
  }
}
