package io.tidemark.simulator;

/** Measures how far one time lies behind another. Safe from any thread. */
public final class Disorder {
  private Disorder() {}

  /** Returns {@code a - b}, stopping at plus or minus {@link Long#MAX_VALUE}. */
  public static long difference(long a, long b) {
    long difference = a - b;
    if (a >= b) {
      return difference < 0 ? Long.MAX_VALUE : difference;
    }
    return difference >= 0 || difference == Long.MIN_VALUE ? -Long.MAX_VALUE : difference;
  }
}
