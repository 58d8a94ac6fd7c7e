package io.tidemark.workloads.trace;

import java.io.IOException;

/** A trace cannot be read as asked. The message is one line that names the cause and the remedy. */
public final class TraceException extends IOException {
  private static final long serialVersionUID = 1;

  TraceException(String message) {
    super(message);
  }

  TraceException(String message, Throwable cause) {
    super(message, cause);
  }
}
