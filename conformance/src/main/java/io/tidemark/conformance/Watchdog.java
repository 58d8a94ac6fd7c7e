package io.tidemark.conformance;

import io.tidemark.core.text.Text;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs what may never return. Java cannot stop a thread, so one that hangs is interrupted and left
 * behind, as a daemon. One thread uses an instance.
 */
public final class Watchdog implements AutoCloseable {
  private final Duration timeout;
  private ExecutorService worker = newWorker();

  /** Creates a watchdog that waits this long for each call. */
  public Watchdog(Duration timeout) {
    this.timeout = timeout;
  }

  /** Returns a thread, not yet started, that does not keep the JVM alive. */
  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "tidemark-check");
    thread.setDaemon(true);
    return thread;
  }

  /** Returns what the task returns, throws what it throws, or throws a breach of NO_HANG. */
  public <T> T call(Callable<T> task) {
    Future<T> result = worker.submit(task);
    try {
      return result.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      worker.shutdownNow();
      worker = newWorker();
      String limit = Text.number(timeout.toMillis() / 1000.0) + " s";
      throw new Breach(Rule.NO_HANG, "the answer", "one within " + limit, "none");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the check was interrupted", e);
    }
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }

  private static ExecutorService newWorker() {
    return Executors.newSingleThreadExecutor(Watchdog::daemon);
  }
}
