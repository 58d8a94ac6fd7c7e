package io.tidemark.conformance.child;

import io.tidemark.conformance.Watchdog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Reads all of a child's stderr, so that it never blocks there, and keeps the end. */
final class StderrTail {
  /** Between two answers. No log is that long. */
  static final int MOST_MEGABYTES = 256;

  private static final int KEPT_BYTES = 2_000;
  private static final int KEPT_LINES = 12;
  private static final long LAST_WORDS_MILLIS = 500;

  private final Thread reader;
  private byte[] tail = {};
  private long sinceAnswer;

  StderrTail(InputStream stderr, Runnable onFlood) {
    reader = Watchdog.daemon(() -> drain(stderr, onFlood));
    reader.start();
  }

  private void drain(InputStream stderr, Runnable onFlood) {
    byte[] buffer = new byte[1 << 16];
    try (stderr) {
      for (int count; (count = stderr.read(buffer)) >= 0; ) {
        keep(buffer, count);
        if (flooded()) {
          onFlood.run();
          return;
        }
      }
    } catch (IOException closed) {
      // The child is gone, and what was read is all that there is.
    }
  }

  private synchronized void keep(byte[] bytes, int count) {
    sinceAnswer += count;
    int fresh = Math.min(count, KEPT_BYTES);
    int old = Math.min(tail.length, KEPT_BYTES - fresh);
    tail = Arrays.copyOfRange(tail, tail.length - old, tail.length + fresh);
    System.arraycopy(bytes, count - fresh, tail, old, fresh);
  }

  synchronized boolean flooded() {
    return sinceAnswer > (long) MOST_MEGABYTES << 20;
  }

  synchronized void noteAnswer() {
    sinceAnswer = flooded() ? sinceAnswer : 0;
  }

  /** The last lines of a child that has ended. */
  String text() {
    try {
      reader.join(LAST_WORDS_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<String> lines;
    synchronized (this) {
      lines = new String(tail, StandardCharsets.UTF_8).stripTrailing().lines().toList();
    }
    return String.join("\n", lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size()));
  }
}
