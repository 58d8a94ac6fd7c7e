package io.tidemark.simulator.window;

/**
 * Sessions: a key's records belong together while at most the gap lies between them. A session ends
 * one gap after its last record. Immutable.
 */
public record SessionWindows(long gapMillis) implements Windows {
  /**
   * Checks the gap.
   *
   * @throws IllegalArgumentException if it is below 1
   */
  public SessionWindows {
    if (gapMillis < 1) {
      throw new IllegalArgumentException("the session gap must be at least 1ms");
    }
  }
}
