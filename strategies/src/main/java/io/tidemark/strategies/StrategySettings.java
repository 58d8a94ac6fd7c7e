package io.tidemark.strategies;

import io.tidemark.core.EventTime;
import io.tidemark.strategies.kernel.Kernel;
import java.io.Serializable;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * The settings of the strategies; each reads only its own. Immutable, so safe from any thread.
 * Start from {@link #defaults()}. A value out of range is refused with an {@link
 * IllegalArgumentException} that names the setting.
 */
public final class StrategySettings implements Serializable {
  private static final long serialVersionUID = 2;
  private static final StrategySettings DEFAULTS =
      new StrategySettings(10, 0, 10, Duration.ofMillis(50), KernelChoice.AUTO, 0.01);

  private final int sampleEvery;
  private final int samplesPerBatch; // 0 while sampleEvery applies.
  private final long epochMillis;
  private final Duration threshold;
  private final KernelChoice kernel;
  private final double lateShare;

  private StrategySettings(
      int sampleEvery,
      int samplesPerBatch,
      long epochMillis,
      Duration threshold,
      KernelChoice kernel,
      double lateShare) {
    this.sampleEvery = sampleEvery;
    this.samplesPerBatch = samplesPerBatch;
    this.epochMillis = epochMillis;
    EventTime.toMillis("threshold", threshold.truncatedTo(ChronoUnit.MILLIS)); // Or refuses it.
    this.threshold = threshold;
    this.lateShare = lateShare;
    this.kernel = kernel;
  }

  /**
   * Returns every tenth record sampled, a 10 ms epoch, a 50 ms threshold, the best kernel, and a
   * late share of 1%.
   */
  public static StrategySettings defaults() {
    return DEFAULTS;
  }

  /** Returns a copy in which {@code sampled} judges every n-th record. */
  public StrategySettings withSampleEvery(int n) {
    return new StrategySettings(
        positive("sampleEvery", n), 0, epochMillis, threshold, kernel, lateShare);
  }

  /** Returns a copy in which {@code sampled} judges every {@code max(1, size / k)}-th record. */
  public StrategySettings withSamplesPerBatch(int k) {
    return new StrategySettings(
        sampleEvery, positive("samplesPerBatch", k), epochMillis, threshold, kernel, lateShare);
  }

  /** Returns a copy in which {@code epoch} lets more than this much clock pass between updates. */
  public StrategySettings withEpoch(Duration epoch) {
    long millis = EventTime.toMillis("epoch", epoch);
    return new StrategySettings(sampleEvery, samplesPerBatch, millis, threshold, kernel, lateShare);
  }

  /** Returns a copy in which {@code conditional} updates only for a step greater than this. */
  public StrategySettings withThreshold(Duration threshold) {
    return withThreshold(EventTime.toMillis("threshold", threshold), TimeUnit.MILLISECONDS);
  }

  /**
   * Returns a copy with a threshold that may be finer than a millisecond. The strategy is refused
   * at creation if its config's time unit cannot hold it.
   */
  public StrategySettings withThreshold(long amount, TimeUnit unit) {
    if (amount < 0) {
      throw new IllegalArgumentException("threshold must not be negative: " + amount + " " + unit);
    }
    try {
      Duration threshold = Duration.of(amount, unit.toChronoUnit());
      return new StrategySettings(
          sampleEvery, samplesPerBatch, epochMillis, threshold, kernel, lateShare);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("threshold is too long: " + amount + " " + unit, e);
    }
  }

  /**
   * Returns a copy in which {@code adaptive} and {@code sliding-quantile} aim to judge at most this
   * share of the timed records late.
   *
   * @param share above 0 and below 1, such as 0.01 for 1%
   */
  public StrategySettings withLateShare(double share) {
    if (!(share > 0 && share < 1)) {
      throw new IllegalArgumentException("lateShare must be above 0 and below 1: " + share);
    }
    return new StrategySettings(
        sampleEvery, samplesPerBatch, epochMillis, threshold, kernel, share);
  }

  /** Returns a copy that scans batches with this kernel. */
  public StrategySettings withKernel(KernelChoice choice) {
    Objects.requireNonNull(choice, "kernel");
    return new StrategySettings(
        sampleEvery, samplesPerBatch, epochMillis, threshold, choice, lateShare);
  }

  int sampleStride(int batchSize) {
    return samplesPerBatch == 0 ? sampleEvery : Math.max(1, batchSize / samplesPerBatch);
  }

  long epochMillis() {
    return epochMillis;
  }

  Duration threshold() {
    return threshold;
  }

  double lateShare() {
    return lateShare;
  }

  Kernel kernel() {
    return kernel.resolve();
  }

  boolean choosesKernel() {
    return kernel != KernelChoice.AUTO;
  }

  private static int positive(String field, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(field + " must be at least 1: " + value);
    }
    return value;
  }
}
