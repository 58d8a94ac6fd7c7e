package io.tidemark.conformance.child;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Watchdog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One running engine, a line at a time. After a breach of conduct it has been ended. */
final class Child implements AutoCloseable {
  private static final int LONGEST_LINE = 1 << 20;
  private static final long EXIT_CODE_MILLIS = 500;

  private final ProcessTree tree = new ProcessTree();
  private final Process process;
  private final StderrTail stderr;
  private final Watchdog watchdog;
  private final Duration timeout;

  Child(List<String> command, Duration timeout) throws IOException {
    try {
      process = tree.start(command);
    } catch (IOException e) {
      tree.close();
      throw e;
    }
    this.stderr = new StderrTail(process.getErrorStream(), tree::close);
    this.watchdog = new Watchdog(timeout);
    this.timeout = timeout;
  }

  /** Sends a line, and returns what the reader makes of the line that comes back. */
  <T> T ask(String request, Function<String, T> reader) {
    return watched(
        request,
        () -> {
          send(request);
          String line = readLine();
          if (line.isEmpty()) {
            throw new Breach(Rule.STAYS_ALIVE, "the answer", "one line", "none: " + fate());
          }
          stderr.noteAnswer();
          return reader.apply(line.strip());
        });
  }

  /** Closes stdin, after which the child must exit. */
  void finish() {
    String request = "(stdin was closed)";
    try {
      watched(
          request,
          () -> {
            closeStdin();
            String line = readLine();
            if (!line.isEmpty()) {
              throw new Breach(Rule.PROTOCOL, "its stdout", "nothing more", Reply.quoted(line));
            }
            Breach.unlessEqual(Rule.EXITS, "its exit code", 0, process.waitFor());
            return true;
          });
    } catch (Breach breach) {
      throw breach.rule() == Rule.NO_HANG ? breach.of(Rule.EXITS) : breach;
    }
  }

  private <T> T watched(String request, Callable<T> exchange) {
    try {
      return watchdog.call(exchange);
    } catch (Breach breach) {
      if (!breach.rule().isAboutConduct()) {
        throw breach;
      }
      close();
      String most = "at most " + StderrTail.MOST_MEGABYTES + " MB between two answers";
      throw (stderr.flooded() ? new Breach(Rule.NO_FLOOD, "its stderr", most, "more") : breach)
          .after(request, stderr.text());
    }
  }

  private void send(String request) {
    try {
      process.getOutputStream().write((request + "\n").getBytes(StandardCharsets.UTF_8));
      process.getOutputStream().flush();
    } catch (IOException closed) {
      // What it printed before it closed stdin, or how it ended, says more than a broken pipe.
    }
  }

  private void closeStdin() {
    try {
      process.getOutputStream().close();
    } catch (IOException closed) {
      // By the child, whose exit code is judged next.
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
    } catch (IOException closed) {
      // The same as the end of stdout.
    }
    return line.toString(StandardCharsets.UTF_8);
  }

  private String fate() throws InterruptedException {
    long patience = Math.min(EXIT_CODE_MILLIS, timeout.toMillis() / 2);
    return process.waitFor(patience, TimeUnit.MILLISECONDS)
        ? "it exited with code " + process.exitValue()
        : "it closed its stdout";
  }

  @Override
  public void close() {
    tree.close();
    watchdog.close();
  }
}
