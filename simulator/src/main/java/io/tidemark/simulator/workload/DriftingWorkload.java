package io.tidemark.simulator.workload;

import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Streams for a bound that tunes itself. Events are 20 ms apart, and arrive after log-normal delays
 * (sigma 0.6) around a median that may drift. Unlike a {@link Workload}, no record is placed to be
 * late: that depends on the bound. Safe from any thread.
 */
public enum DriftingWorkload {
  /** A median of 200 ms throughout. */
  CONSTANT_DELAY,

  /** The median swings twice between 100 ms and 1 s, as a sine of its logarithm. */
  SWINGING_DELAY,

  /** A median of 100 ms, but of 2 s for the middle tenth of the stream. */
  CONGESTION;

  private static final long SPACING = 20;
  private static final double SIGMA = 0.6;

  /** Returns the name used in result files, such as {@code swinging-delay}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Generates a stream, in order of arrival. The same arguments give the same stream on every JVM.
   *
   * @throws IllegalArgumentException if {@code records} is negative
   */
  public EventStream generate(int records, long seed) {
    if (records < 0) {
      throw new IllegalArgumentException("records must not be negative: " + records);
    }
    Random random = new Random(seed);
    long[] arrivals = new long[records];
    for (int i = 0; i < records; i++) {
      double spread = StrictMath.exp(SIGMA * random.nextGaussian());
      arrivals[i] = timeOf(i) + Math.round(medianDelay((double) i / records) * spread);
    }
    return EventStream.byArrival(
        IntStream.range(0, records).mapToLong(DriftingWorkload::timeOf).toArray(), arrivals);
  }

  private static long timeOf(int event) {
    return Workload.START + event * SPACING;
  }

  private double medianDelay(double progress) {
    return switch (this) {
      case CONSTANT_DELAY -> 200;
      case SWINGING_DELAY -> StrictMath.pow(10, 2.5 + StrictMath.sin(4 * Math.PI * progress) / 2);
      case CONGESTION -> progress >= 0.45 && progress < 0.55 ? 2000 : 100;
    };
  }
}
