package io.tidemark.strategies;

import io.tidemark.core.EventTime;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;

/**
 * The settings of the strategies; each reads only its own. Immutable, so safe from any thread.
 * Start from {@link #defaults()}. A value out of range is refused with an {@link
 * IllegalArgumentException} that names the setting.
 */
public final class StrategySettings implements Serializable {
  private static final long serialVersionUID = 1;
  private static final StrategySettings DEFAULTS =
      new StrategySettings(10, 0, 10, 50, KernelChoice.AUTO);

  private final int sampleEvery;
  private final int samplesPerBatch; // 0 while sampleEvery applies.
  private final long epochMillis;
  private final long thresholdMillis;
  private final KernelChoice kernel;

  private StrategySettings(
      int sampleEvery,
      int samplesPerBatch,
      long epochMillis,
      long thresholdMillis,
      KernelChoice kernel) {
    this.sampleEvery = sampleEvery;
    this.samplesPerBatch = samplesPerBatch;
    this.epochMillis = epochMillis;
    this.thresholdMillis = thresholdMillis;
    this.kernel = kernel;
  }

  /** Returns every tenth record sampled, a 10 ms epoch, a 50 ms threshold, the best kernel. */
  public static StrategySettings defaults() {
    return DEFAULTS;
  }

  /** Returns a copy in which {@code sampled} judges every n-th record. */
  public StrategySettings withSampleEvery(int n) {
    return new StrategySettings(
        positive("sampleEvery", n), 0, epochMillis, thresholdMillis, kernel);
  }

  /** Returns a copy in which {@code sampled} judges every {@code max(1, size / k)}-th record. */
  public StrategySettings withSamplesPerBatch(int k) {
    return new StrategySettings(
        sampleEvery, positive("samplesPerBatch", k), epochMillis, thresholdMillis, kernel);
  }

  /** Returns a copy in which {@code epoch} lets more than this much clock pass between updates. */
  public StrategySettings withEpoch(Duration epoch) {
    long millis = EventTime.toMillis("epoch", epoch);
    return new StrategySettings(sampleEvery, samplesPerBatch, millis, thresholdMillis, kernel);
  }

  /** Returns a copy in which {@code conditional} updates only for a step greater than this. */
  public StrategySettings withThreshold(Duration threshold) {
    long millis = EventTime.toMillis("threshold", threshold);
    return new StrategySettings(sampleEvery, samplesPerBatch, epochMillis, millis, kernel);
  }

  /** Returns a copy that scans batches with this kernel. */
  public StrategySettings withKernel(KernelChoice choice) {
    Objects.requireNonNull(choice, "kernel");
    return new StrategySettings(sampleEvery, samplesPerBatch, epochMillis, thresholdMillis, choice);
  }

  int sampleStride(int batchSize) {
    return samplesPerBatch == 0 ? sampleEvery : Math.max(1, batchSize / samplesPerBatch);
  }

  long epochMillis() {
    return epochMillis;
  }

  long thresholdMillis() {
    return thresholdMillis;
  }

  Kernel kernel() {
    return kernel.resolve();
  }

  private static int positive(String field, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(field + " must be at least 1: " + value);
    }
    return value;
  }
}
