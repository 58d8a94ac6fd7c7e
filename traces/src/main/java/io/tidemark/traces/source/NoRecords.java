package io.tidemark.traces.source;

import java.io.IOException;

/** A source is empty. That is a fault in a trace, but not in one part of it. */
public final class NoRecords extends IOException {
  private static final long serialVersionUID = 1;

  public NoRecords(String message) {
    super(message);
  }
}
