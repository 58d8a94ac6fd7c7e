package org.example.consumer;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.KernelChoice;
import io.tidemark.strategies.Strategies;
import java.util.stream.LongStream;

/** Judges a batch, and prints the answer and the kernel that gave it. */
public final class LibraryUse {
  private LibraryUse() {}

  public static void main(String[] args) {
    long[] times = LongStream.range(100_000, 101_000).toArray();
    times[700] = 0;
    WatermarkManager manager = WatermarkManager.withDefaults(0);
    BatchResult result = new BatchResult();
    Strategies.create(Strategies.EXACT, manager).process(times, 0, times.length, result);
    System.out.printf(
        "%s: %s late, at %s, W %s%n",
        KernelChoice.AUTO.vectorBits() > 0 ? "vector" : "scalar",
        result.lateCount(),
        result.nextLate(0),
        manager.currentWatermark());
  }
}
