package io.tidemark.strategies.kernel;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import java.util.stream.LongStream;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernel on the Vector API. Loaded by name, and only when its module is present.
 *
 * <p>The loops over a block have a constant length, so C2 unrolls them fully at any width. The mask
 * is put together from {@link #RECORD_BITS} because JDK 17 has no intrinsic for {@code
 * VectorMask.toLong}, which made this kernel ten times slower there. No helper returns a vector,
 * since C2 does not inline one on a path that seems cold, and then boxes for good.
 */
class VectorKernel implements Kernel {
  static final VectorSpecies<Long> SPECIES = species();
  static final int LANES = SPECIES.length();
  private static final int STEP = 4 * LANES;
  static final long[] RECORD_BITS = LongStream.range(0, BLOCK).map(k -> 1L << (32 + k)).toArray();

  /*
   * In a busy JVM, C2 may inline depths or gaps into a caller that scalar code has made hot, before
   * they have a profile. It then cannot tell the class of a vector that the loop carries, and would
   * box it for good. So that one is only ever an argument, or cast to this.
   */
  private static final Class<? extends LongVector> TYPE = LongVector.zero(SPECIES).getClass();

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
    // The low half says that a depth is out of range, so one reduction gives both answers.
    LongVector mask = depth.lanewise(LSHR, 32);
    for (int k = 0; k < BLOCK; k += LANES) {
      // time - watermark, from the depths above: keeping the times too would spill registers.
      LongVector slack = span.sub(top.sub(LongVector.fromArray(SPECIES, times, from + k)));
      mask = mask.or(slack.and(LongVector.fromArray(SPECIES, RECORD_BITS, k)));
    }
    long halves = mask.reduceLanes(OR);
    return (int) halves == 0 ? halves >>> 32 : -1;
  }

  @Override
  public Kernel far() {
    return new VectorFarKernel();
  }

  @Override
  public long judgeAtAnyDepth(long[] times, int from, long watermark, long ceiling) {
    LongVector top = LongVector.broadcast(SPECIES, ceiling);
    // Less one, NO_TIME is the greatest time, and so is never late.
    LongVector bottom = LongVector.broadcast(SPECIES, watermark - 1);
    LongVector one = LongVector.broadcast(SPECIES, 1);
    LongVector zero = LongVector.zero(SPECIES);
    LongVector mask = zero;
    for (int k = 0; k < BLOCK; k += LANES) {
      LongVector time = LongVector.fromArray(SPECIES, times, from + k);
      LongVector bit = LongVector.fromArray(SPECIES, RECORD_BITS, k);
      mask = mask.or(zero.blend(bit, time.sub(one).lt(bottom)).blend(one, top.lt(time)));
    }
    long halves = mask.reduceLanes(OR);
    return (int) halves == 0 ? halves >>> 32 : -1;
  }

  @Override
  public long max(long[] times, int from, int to) {

    if (to - from < STEP) {
      return ScalarKernel.maxOfEach(times, from, to);
    }
    LongVector max = LongVector.broadcast(SPECIES, Long.MIN_VALUE);
    int i = from;
    for (; i <= to - STEP; i += STEP) {
      LongVector a = LongVector.fromArray(SPECIES, times, i);
      LongVector b = LongVector.fromArray(SPECIES, times, i + LANES);
      LongVector c = LongVector.fromArray(SPECIES, times, i + 2 * LANES);
      LongVector d = LongVector.fromArray(SPECIES, times, i + 3 * LANES);
      max = max.max(a.max(b).max(c.max(d)));
    }
    long greatest = ScalarKernel.maxOfEach(times, i, to);
    // Not reduceLanes(MAX): below AVX-512, JDK 17 has no intrinsic for it and boxes the vector.
    for (int lane = 0; lane < LANES; lane++) {
      greatest = Math.max(greatest, max.lane(lane));
    }
    return greatest;
  }

  @Override
  public long depths(long[] times, int from, int to, long front) {
    LongVector top = LongVector.broadcast(SPECIES, front);
    LongVector depths = LongVector.zero(SPECIES);
    // The last step ends with the slice. An OR does not mind seeing a record twice.
    for (int i = from; i < to; i += STEP) {
      int at = Math.min(i, to - STEP);
      LongVector first =
          top.sub(LongVector.fromArray(SPECIES, times, at))
              .or(top.sub(LongVector.fromArray(SPECIES, times, at + LANES)));
      LongVector second =
          top.sub(LongVector.fromArray(SPECIES, times, at + 2 * LANES))
              .or(top.sub(LongVector.fromArray(SPECIES, times, at + 3 * LANES)));
      depths = first.or(second).or(depths);
    }
    return TYPE.cast(depths).reduceLanes(OR);
  }

  @Override
  public long gaps(long[] times, int from, int to) {
    LongVector gaps =
        LongVector.fromArray(SPECIES, times, to - LANES)
            .sub(LongVector.fromArray(SPECIES, times, to - LANES - 1));
    for (int i = from; i < to - LANES; i += LANES) {
      gaps =
          LongVector.fromArray(SPECIES, times, i)
              .sub(LongVector.fromArray(SPECIES, times, i - 1))
              .or(gaps);
    }
    return TYPE.cast(gaps).reduceLanes(OR);
  }

  @Override
  public RunningMax runningMax() {
    return new VectorRunningMax();
  }

  @Override
  public int vectorBits() {
    return SPECIES.vectorBitSize();
  }

  private static VectorSpecies<Long> species() {
    int preferred = LongVector.SPECIES_PREFERRED.vectorBitSize();
    int bits = Integer.getInteger(Kernel.WIDTH_PROPERTY, preferred);
    // The greatest power of two that fits, since the width must divide a block.
    return switch (Integer.highestOneBit(Math.min(bits, 512))) {
      case 512 -> LongVector.SPECIES_512;
      case 256 -> LongVector.SPECIES_256;
      case 128 -> LongVector.SPECIES_128;
      default -> LongVector.SPECIES_64;
    };
  }
}
