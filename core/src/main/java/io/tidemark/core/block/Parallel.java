package io.tidemark.core.block;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Spreads independent replays over the cores. Safe from any thread. */
public final class Parallel {
  /** Each replay may hold its own windows, so more at once would need a greater heap. */
  private static final int MOST_THREADS = 8;

  private Parallel() {}

  /** Returns each item's result, in order. Of several failures the first item's is thrown. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(cores, MOST_THREADS));
    try {
      List<CompletableFuture<R>> results =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), pool))
              .toList();
      return results.stream().map(Parallel::await).toList();
    } finally {
      pool.shutdownNow();
    }
  }

  /** Waits for a result, and throws its failure as it was thrown. */
  public static <R> R await(CompletableFuture<R> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
