package io.tidemark.strategies.kernel;

/** Steps on times that C2 compiles to conditional moves. Safe from any thread. */
public final class Branchless {
  private Branchless() {}

  /** Returns the ceiling after one more record. Outside a loop, the sum makes C2 branch. */
  public static long step(long ceiling, long time, long minAdvance) {
    return ifAbove(time, ceiling, time + minAdvance, ceiling);
  }

  /** Returns the greater time. On JDK 17, Math.max of longs is often a mispredicted branch. */
  public static long later(long a, long b) {
    return ifAbove(b, a, b, a);
  }

  /** Returns {@code a > b ? then : otherwise}. */
  public static long ifAbove(long a, long b, long then, long otherwise) {
    // C2 emits a conditional move only for a branch whose profile is roughly even. Asking the
    // opposite question too makes it so on any stream, and C2 then drops the unused answer.
    long unused = choose(b, a, 0, 0);
    return choose(a, b, then, otherwise);
  }

  private static long choose(long a, long b, long then, long otherwise) {
    return a > b ? then : otherwise;
  }
}
