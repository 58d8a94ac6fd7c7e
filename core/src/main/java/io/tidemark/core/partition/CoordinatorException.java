package io.tidemark.core.partition;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by {@link Coordinator#close} and {@link Coordinator#endInput} if the coordinator failed.
 * The cause is what stopped it.
 */
public final class CoordinatorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private @Nullable String what; // Null until described.
  private long undelivered;

  /** Made at the start and described later, so that it can be thrown while the heap is full. */
  CoordinatorException() {}

  void describe(String what, Throwable cause, long undelivered) {
    if (this.what == null) {
      this.what = what;
      this.undelivered = undelivered;
      initCause(cause);
      fillInStackTrace(); // Without heap the JVM leaves the trace out.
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
