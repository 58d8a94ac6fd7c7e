package io.tidemark.simulator.window;

/** Counts a job's open windows against the limits that keep them within a heap of 256 MB. */
final class WindowLimits {
  private static final int WINDOWS = 2_000_000;
  private static final int RANGES = 250_000;

  long windows;
  private long ranges;

  /** Whether a limit ever was passed. */
  boolean passed;

  void addRange() {
    passed |= ++ranges > RANGES;
  }

  void addWindow() {
    passed |= ++windows > WINDOWS;
  }

  void addSessions(int count) {
    windows += count;
    passed |= windows > WindowStore.MOST_SESSIONS;
  }

  void removeRange(long itsWindows) {
    ranges--;
    windows -= itsWindows;
  }
}
