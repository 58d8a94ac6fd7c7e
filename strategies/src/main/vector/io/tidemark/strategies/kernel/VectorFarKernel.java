package io.tidemark.strategies.kernel;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.LongVector;

/**
 * The vector kernel for depths of {@link #FAR_BITS} bits. The sign of time - watermark then fills
 * only the top 16 bits, so each half of a block gets a mask of its own. It is a class apart because
 * even a branch to it slowed the walk in milliseconds.
 */
final class VectorFarKernel extends VectorKernel {
  private static final int HALF = BLOCK / 2;

  @Override
  public long judge(long[] times, int from, long watermark, long ceiling) {
    LongVector top = LongVector.broadcast(SPECIES, ceiling);
    LongVector span = LongVector.broadcast(SPECIES, ceiling - watermark);
    LongVector depth = top.sub(LongVector.fromArray(SPECIES, times, from));
    for (int k = LANES; k < BLOCK; k += LANES) {
      depth = depth.or(top.sub(LongVector.fromArray(SPECIES, times, from + k)));
    }
    if (!span.sub(depth).or(depth).lt(0).anyTrue()) {
      return 0;
    }
    LongVector front = LongVector.zero(SPECIES);
    LongVector back = depth.lanewise(LSHR, FAR_BITS);
    for (int k = 0; k < HALF; k += LANES) {
      LongVector bits = LongVector.fromArray(SPECIES, RECORD_BITS, HALF + k);
      LongVector first = top.sub(LongVector.fromArray(SPECIES, times, from + k));
      LongVector second = top.sub(LongVector.fromArray(SPECIES, times, from + HALF + k));
      front = front.or(span.sub(first).and(bits));
      back = back.or(span.sub(second).and(bits));
    }
    LongVector mask = front.lanewise(LSHR, HALF).or(back);
    long halves = mask.reduceLanes(OR);
    return (int) halves == 0 ? halves >>> 32 : -1;
  }
}
