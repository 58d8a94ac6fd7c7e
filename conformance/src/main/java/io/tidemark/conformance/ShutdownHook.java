package io.tidemark.conformance;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * A shutdown hook of a check. Once the JVM is on its way out, opening or closing one never returns:
 * the check would start another child, or report the one that a hook has just ended as having died.
 */
public final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  ShutdownHook(Runnable task) {
    thread = new Thread(task);
    unlessEnding(() -> Runtime.getRuntime().addShutdownHook(thread));
  }

  /** While open, keeps a plug-in that calls {@code System.exit(0)} from seeming to have passed. */
  public static ShutdownHook failingOnExit(PrintWriter err, int exitCode) {
    return new ShutdownHook(
        () -> {
          // A signal starts the shutdown without this call, and keeps its own exit code.
          if (Thread.getAllStackTraces().values().stream()
              .flatMap(Arrays::stream)
              .anyMatch(frame -> frame.toString().contains("java.lang.Runtime.exit("))) {
            err.println("tidemark: the check failed: the plug-in called System.exit");
            err.flush();
            Runtime.getRuntime().halt(exitCode);
          }
        });
  }

  @Override
  public void close() {
    unlessEnding(() -> Runtime.getRuntime().removeShutdownHook(thread));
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
