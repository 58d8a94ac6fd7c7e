package io.tidemark.simulator.window;

import org.jspecify.annotations.Nullable;

/** Counts a job's open windows against the limits that keep them within a heap of 256 MB. */
final class WindowLimits {
  static final int WINDOWS = 2_000_000;
  static final int RANGES = 250_000;
  static final int SESSIONS = 1_000_000;

  private long windows;
  private long ranges;
  private @Nullable String passed;

  void addRange() {
    if (++ranges > RANGES) {
      passed = RANGES + " time ranges with open windows";
    }
  }

  void addWindow() {
    if (++windows > WINDOWS) {
      passed = WINDOWS + " open windows";
    }
  }

  void addSessions(int count) {
    windows += count;
    if (windows > SESSIONS) {
      passed = SESSIONS + " open sessions";
    }
  }

  void removeRange(long itsWindows) {
    ranges--;
    windows -= itsWindows;
  }

  long windows() {
    return windows;
  }

  /** The limit that was passed, if one ever was. */
  @Nullable String passed() {
    return passed;
  }
}
