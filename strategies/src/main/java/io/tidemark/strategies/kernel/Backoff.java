package io.tidemark.strategies.kernel;

/** Says when a path is worth another try: each failure in a row doubles the pause. */
public final class Backoff {
  private static final int LONGEST_PAUSE = 63;

  private int nextPause;
  private int pauseLeft;

  /** Returns whether to try the path on this chunk. */
  public boolean isDue() {
    if (pauseLeft == 0) {
      return true;
    }
    pauseLeft--;
    return false;
  }

  /** Notes how a try went. */
  public void note(boolean paidOff) {
    pauseLeft = paidOff ? 0 : nextPause;
    nextPause = paidOff ? nextPause / 2 : Math.min(2 * nextPause + 1, LONGEST_PAUSE);
  }
}
