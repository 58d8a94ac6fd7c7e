package io.tidemark.jcstress.subject;

/**
 * A control: the usual "relaxed load, compare, relaxed store". Right on one thread. With two, a
 * writer that compared before the other's store overwrites a greater W with its own.
 */
public final class RelaxedManager extends SoundManager {
  public static final String NAME = "RelaxedManager";

  @Override
  boolean raise(long candidate, long skippedStep) {
    if (candidate > watermark.getOpaque() + skippedStep) {
      watermark.setOpaque(candidate);
      return true;
    }
    return false;
  }

  @Override
  public long currentWatermark() {
    return watermark.getOpaque();
  }
}
