package io.tidemark.core.partition;

/** Thrown by {@link Coordinator#close} if the coordinator failed. The cause is what stopped it. */
public final class CoordinatorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long undelivered;

  CoordinatorException(String what, Throwable cause, long undelivered) {
    super(what + ": " + cause + "; accepted records not delivered: " + undelivered, cause);
    this.undelivered = undelivered;
  }

  /**
   * Returns exactly how many accepted records reached neither the sink nor the late-record output.
   * A record on which one of them threw is among these.
   */
  public long undelivered() {
    return undelivered;
  }
}
