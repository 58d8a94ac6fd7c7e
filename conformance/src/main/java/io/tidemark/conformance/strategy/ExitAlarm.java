package io.tidemark.conformance.strategy;

import io.tidemark.conformance.Hooks;
import java.io.PrintWriter;
import java.util.Arrays;

/** Keeps a plug-in that calls {@code System.exit(0)} from passing for one that passed. */
public final class ExitAlarm implements AutoCloseable {
  private final Thread hook;

  /** Starts to watch. If the JVM is asked to exit before {@link #close}, it ends with this code. */
  public ExitAlarm(PrintWriter err, int exitCode) {
    hook =
        new Thread(
            () -> {
              if (exitWasCalled()) {
                err.println("tidemark: the check failed: the plug-in called System.exit");
                err.flush();
                Runtime.getRuntime().halt(exitCode);
              }
            });
    Hooks.add(hook);
  }

  // A signal starts the shutdown without this call, and keeps its own exit code.
  private static boolean exitWasCalled() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals(Runtime.class.getName())
                    && frame.getMethodName().equals("exit"));
  }

  @Override
  public void close() {
    Hooks.remove(hook);
  }
}
