package io.tidemark.traces.source;

import java.io.IOException;

/** A trace cannot be read as asked. The message is one line that names the cause and the remedy. */
public final class TraceException extends IOException {
  private static final long serialVersionUID = 1;

  /** Takes the line to show to the user. */
  public TraceException(String message) {
    super(message);
  }

  /** Takes the line to show to the user, and the failure behind it. */
  public TraceException(String message, Throwable cause) {
    super(message, cause);
  }
}
