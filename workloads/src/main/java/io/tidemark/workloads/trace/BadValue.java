package io.tidemark.workloads.trace;

/** A value is unreadable. The message continues a sentence that starts with the value. */
final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  // No stack trace: a file may hold millions of rows to skip.
  BadValue(String reason) {
    super(reason, null, false, false);
  }

  static BadValue noTime() {
    return new BadValue("is not a time; give its pattern with --time-format");
  }
}
