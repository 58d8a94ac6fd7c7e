package io.tidemark.traces.source;

import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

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

  /** Returns one whose line is the template, with one of the values for each {@code %s}. */
  public static TraceException of(String template, @Nullable Object... values) {
    return new TraceException(String.format(Locale.ROOT, template, values));
  }

  /** The same for a fault on this line of the source. */
  public static TraceException atLine(long line, String template, @Nullable Object... values) {
    return of("line " + line + ": " + template, values);
  }
}
