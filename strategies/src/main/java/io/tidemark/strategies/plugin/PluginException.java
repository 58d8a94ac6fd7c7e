package io.tidemark.strategies.plugin;

import java.util.Arrays;
import java.util.regex.Pattern;

/** A fault of a plug-in. The message is one line that names the jar, the class or the strategy. */
public final class PluginException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 300;
  private static final Pattern UNSEEN = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]+");
  private static final Pattern NOT_THE_AUTHORS =
      Pattern.compile(
          "(java|jdk|sun|org\\.openjdk\\.jmh|io\\.tidemark\\.(core|strategies|workloads|jmh))\\..*");

  /** Creates the exception with its whole message. */
  public PluginException(String message) {
    super(UNSEEN.matcher(message).replaceAll(" "));
  }

  /**
   * Returns the exception for something that a plug-in's code threw.
   *
   * @param who starts the message, such as {@code strategy 'mine'}
   */
  public static PluginException threw(String who, Throwable thrown) {
    Throwable fault =
        thrown instanceof ExceptionInInitializerError && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    PluginException e =
        new PluginException(who + " failed: " + shorten(describe(fault)) + place(fault));
    // As a cause, an exhausted stack or heap would be blamed on how Java was started.
    if (fault instanceof VirtualMachineError) {
      e.addSuppressed(fault);
    } else {
      e.initCause(fault);
    }
    return e;
  }

  static String shorten(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }

  /** An exception's message speaks for itself. An error's is often only the name of a class. */
  private static String describe(Throwable fault) {
    String kind = fault.getClass().getSimpleName();
    String message = fault.getMessage();
    if (message == null || message.isBlank()) {
      return kind;
    }
    return fault instanceof Error ? kind + ": " + message : message;
  }

  /** The innermost line of the author's own code, which is all of a stack trace that they need. */
  private static String place(Throwable fault) {
    return Arrays.stream(fault.getStackTrace())
        .takeWhile(frame -> !frame.getClassName().startsWith(Plugin.class.getPackageName() + "."))
        .filter(frame -> !NOT_THE_AUTHORS.matcher(frame.getClassName()).matches())
        .findFirst()
        .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0)
        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
        .orElse("");
  }
}
