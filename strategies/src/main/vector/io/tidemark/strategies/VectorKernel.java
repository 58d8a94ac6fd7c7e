package io.tidemark.strategies;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.OR;

import java.util.stream.LongStream;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The kernel on the Vector API. Loaded by name, and only when its module is present. */
final class VectorKernel implements Kernel {
  private static final VectorSpecies<Long> SPECIES =
      switch (Integer.getInteger(
          KernelChoice.WIDTH_PROPERTY, LongVector.SPECIES_PREFERRED.vectorBitSize())) {
        case 64 -> LongVector.SPECIES_64;
        case 128 -> LongVector.SPECIES_128;
        case 256 -> LongVector.SPECIES_256;
        case 512 -> LongVector.SPECIES_512;
        default ->
            LongVector.SPECIES_PREFERRED.length() > 8
                ? LongVector.SPECIES_512
                : LongVector.SPECIES_128;
      };
  private static final int LANES = SPECIES.length();
  private static final long[] RECORD_BITS = LongStream.range(0, BLOCK).map(k -> 1L << k).toArray();

  @Override
  public long max(long[] times, int from, int to) {
    if (to - from < 4 * LANES) {
      return ScalarKernel.maxOfEach(times, from, to);
    }
    LongVector a = LongVector.fromArray(SPECIES, times, to - LANES);
    LongVector b = LongVector.fromArray(SPECIES, times, to - 2 * LANES);
    LongVector c = LongVector.fromArray(SPECIES, times, to - 3 * LANES);
    LongVector d = LongVector.fromArray(SPECIES, times, to - 4 * LANES);
    for (int i = from; i < to - 4 * LANES; i += 4 * LANES) {
      a = a.max(LongVector.fromArray(SPECIES, times, i));
      b = b.max(LongVector.fromArray(SPECIES, times, i + LANES));
      c = c.max(LongVector.fromArray(SPECIES, times, i + 2 * LANES));
      d = d.max(LongVector.fromArray(SPECIES, times, i + 3 * LANES));
    }
    return a.max(b).max(c.max(d)).reduceLanes(MAX);
  }

  @Override
  public long depth(long[] times, int from, long ceiling) {
    LongVector top = LongVector.broadcast(SPECIES, ceiling);
    LongVector depth = top.sub(LongVector.fromArray(SPECIES, times, from));
    for (int k = LANES; k < BLOCK; k += LANES) {
      depth = depth.or(top.sub(LongVector.fromArray(SPECIES, times, from + k)));
    }
    return depth.reduceLanes(OR);
  }

  @Override
  public long below(long[] times, int from, long watermark) {
    LongVector bottom = LongVector.broadcast(SPECIES, watermark);
    LongVector mask = LongVector.zero(SPECIES);
    for (int k = 0; k < BLOCK; k += LANES) {
      LongVector bits = LongVector.fromArray(SPECIES, RECORD_BITS, k);
      mask =
          mask.or(
              LongVector.zero(SPECIES)
                  .blend(bits, bottom.compare(GT, LongVector.fromArray(SPECIES, times, from + k))));
    }
    return mask.reduceLanes(OR);
  }

  @Override
  public int vectorBits() {
    return SPECIES.vectorBitSize();
  }
}
