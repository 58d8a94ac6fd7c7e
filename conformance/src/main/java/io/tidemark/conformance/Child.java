package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** One running engine, a line at a time. After a breach of conduct it has been ended. */
final class Child implements AutoCloseable {
  private static final int LONGEST_LINE = 1 << 20;
  private static final long LAST_WORDS_MILLIS = 500;
  private static final int KEPT_CHARS = 2_000;
  private static final int KEPT_LINES = 12;

  /** On stderr between two answers. No log is that long. */
  private static final long MOST_MEGABYTES = 256;

  private final ProcessTree tree;
  private final Process process;
  private final Watchdog watchdog;
  private final Duration timeout;
  private final Thread stderrReader = Watchdog.daemon(this::drainStderr);
  private final AtomicLong stderrSinceAnswer = new AtomicLong();
  private volatile String stderrTail = "";
  private volatile boolean flooded;
  private boolean closed;
  private long seq;

  Child(List<String> command, Duration timeout) {
    try {
      tree = new ProcessTree(command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.process = tree.process;
    this.watchdog = new Watchdog(timeout);
    this.timeout = timeout;
    stderrReader.start();
  }

  /** Sends a request, and returns what the reader makes of the line that comes back. */
  <T> T ask(ObjectNode json, Function<Reply, T> reader) {
    long number = seq++;
    String request = json.put("seq", number).toString();
    return watched(
        request,
        () -> {
          send(request);
          String line = readLine();
          if (line.isEmpty()) {
            throw new Breach(Rule.STAYS_ALIVE, "the answer", "one line", "none: " + fate());
          }
          stderrSinceAnswer.set(0);
          return reader.apply(new Reply(line.strip(), number));
        });
  }

  /** Closes stdin, after which the child must exit. */
  void finish() {
    try {
      watched(
          "(stdin was closed)",
          () -> {
            try {
              process.getOutputStream().close();
            } catch (IOException gone) {
              // By the child, whose exit code is judged next.
            }
            String line = readLine();
            if (!line.isEmpty()) {
              throw new Breach(Rule.PROTOCOL, "its stdout", "nothing more", Reply.quoted(line));
            }
            Breach.unlessEqual(Rule.EXITS, "its exit code", 0, process.waitFor());
            return true;
          });
    } catch (Breach breach) {
      throw breach.rule == Rule.NO_HANG ? breach.of(Rule.EXITS) : breach;
    }
  }

  private <T> T watched(String request, Callable<T> exchange) {
    try {
      return watchdog.call(exchange);
    } catch (Breach breach) {
      if (!breach.rule.isAboutConduct()) {
        throw breach;
      }
      close();
      String most = "at most " + MOST_MEGABYTES + " MB between two answers";
      throw (flooded ? new Breach(Rule.NO_FLOOD, "its stderr", most, "more") : breach)
          .after(request, lastWords());
    }
  }

  private void send(String request) {
    try {
      process.getOutputStream().write((request + "\n").getBytes(StandardCharsets.UTF_8));
      process.getOutputStream().flush();
    } catch (IOException gone) {
      // What it printed before it closed stdin, or how it ended, says more than a broken pipe.
    }
  }

  /** Returns the next line with its line feed, or what is left where stdout ends. */
  private String readLine() {
    InputStream stdout = process.getInputStream();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      for (int next = 0; next != '\n' && (next = stdout.read()) >= 0; ) {
        line.write(next);
        if (line.size() > LONGEST_LINE) {
          String start = Reply.quoted(line.toString(StandardCharsets.UTF_8));
          throw new Breach(Rule.PROTOCOL, "the answer", "a line of at most 1 MB", start);
        }
      }
    } catch (IOException gone) {
      // The same as the end of stdout.
    }
    return line.toString(StandardCharsets.UTF_8);
  }

  private String fate() throws InterruptedException {
    long patience = Math.min(LAST_WORDS_MILLIS, timeout.toMillis() / 2);
    return process.waitFor(patience, TimeUnit.MILLISECONDS)
        ? "it exited with code " + process.exitValue()
        : "it closed its stdout";
  }

  /** Reads all of stderr, so that the child never blocks there, and keeps the end. */
  private void drainStderr() {
    char[] buffer = new char[1 << 16];
    try (Reader stderr = process.errorReader(StandardCharsets.UTF_8)) {
      for (int count; !flooded && (count = stderr.read(buffer)) >= 0; ) {
        String text = stderrTail + new String(buffer, 0, count);
        stderrTail = text.substring(Math.max(0, text.length() - KEPT_CHARS));
        if (stderrSinceAnswer.addAndGet(count) > MOST_MEGABYTES << 20) {
          flooded = true;
          tree.close();
        }
      }
    } catch (IOException gone) {
      // What was read is all that there is.
    }
  }

  private String lastWords() {
    try {
      stderrReader.join(LAST_WORDS_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<String> lines = stderrTail.stripTrailing().lines().toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size()));
  }

  boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    tree.close();
    watchdog.close();
  }
}
