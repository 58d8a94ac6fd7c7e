package io.tidemark.workloads.replay;

/** A job would hold more windows open than can be simulated. */
final class TooManyWindows extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  TooManyWindows(String message) {
    super(message);
  }
}
