package io.tidemark.traces.time;

/** A value is unreadable. The message continues a sentence that starts with the value. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean skippable;

  public BadValue(String reason) {
    this(reason, true);
  }

  // No stack trace: a file may hold millions of rows to skip.
  private BadValue(String reason, boolean skippable) {
    super(reason, null, false, false);
    this.skippable = skippable;
  }

  public static BadValue noTime() {
    return new BadValue("is not a time; give its pattern with --time-format");
  }

  /** The row is sound, so passing over it and its like would leave wrong figures. */
  static BadValue ambiguous(String reason) {
    return new BadValue(reason, false);
  }

  public boolean isSkippable() {
    return skippable;
  }
}
