package io.tidemark.simulator;

/** A job would hold more sessions open than can be simulated. */
public final class TooManySessions extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  TooManySessions(String message) {
    super(message);
  }
}
