package io.tidemark.conformance;

import java.util.concurrent.locks.LockSupport;

/**
 * Shutdown hooks of a check. Once the JVM is on its way out, these methods never return: the check
 * would start another child, or report the one that a hook has just ended as having died.
 */
public final class Hooks {
  private Hooks() {}

  /** Adds a hook. */
  public static void add(Thread hook) {
    unlessEnding(() -> Runtime.getRuntime().addShutdownHook(hook));
  }

  /** Removes a hook, if it is there. */
  public static void remove(Thread hook) {
    unlessEnding(() -> Runtime.getRuntime().removeShutdownHook(hook));
  }

  private static void unlessEnding(Runnable change) {
    try {
      change.run();
    } catch (IllegalStateException ending) {
      while (true) {
        LockSupport.park();
      }
    }
  }
}
