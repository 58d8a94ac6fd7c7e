package io.tidemark.core.partition;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by {@link Coordinator#close} and {@link Coordinator#endInput} if the coordinator failed.
 * The cause is what stopped it.
 */
public final class CoordinatorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private @Nullable String what; // Null until the coordinator fails.
  private long undelivered;
  private transient boolean thrown;

  /** Made at the start, so that a failure can be recorded and thrown while the heap is full. */
  CoordinatorException() {}

  /** Returns whether this is the first failure, which alone counts. */
  synchronized boolean record(String what, Throwable cause) {
    if (happened()) {
      return false;
    }
    this.what = what;
    initCause(cause);
    return true;
  }

  synchronized boolean happened() {
    return what != null;
  }

  /** Returns what to throw at a caller whom the coordinator no longer serves. */
  synchronized IllegalStateException refusal() {
    Throwable cause = getCause();
    return happened()
        ? new IllegalStateException("the coordinator has stopped: " + what + ": " + cause, cause)
        : new IllegalStateException("the coordinator is closed");
  }

  /** For {@code close}, once the threads have ended. */
  synchronized void throwIfHappened(long undelivered) {
    if (happened()) {
      if (!thrown) {
        thrown = true;
        this.undelivered = undelivered;
        fillInStackTrace(); // Without heap the JVM leaves the trace out.
      }
      throw this;
    }
  }

  @Override
  public @Nullable String getMessage() {
    return what == null
        ? super.getMessage()
        : what + ": " + getCause() + "; accepted records not delivered: " + undelivered;
  }

  /**
   * Returns exactly how many accepted records reached neither the sink nor the late-record output.
   * A record on which one of them threw is among these.
   */
  public long undelivered() {
    return undelivered;
  }
}
