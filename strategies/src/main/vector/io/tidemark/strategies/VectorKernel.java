package io.tidemark.strategies;

import static jdk.incubator.vector.VectorOperators.MAX;

import io.tidemark.core.BatchResult;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The kernel on the Vector API. Loaded by name, and only when its module is present. */
final class VectorKernel implements Kernel {
  private static final VectorSpecies<Long> SPECIES =
      LongVector.SPECIES_PREFERRED.length() > 8
          ? LongVector.SPECIES_512
          : LongVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int STEP = 4 * LANES;
  private static final long[] RECORD_BITS = new long[STEP];

  static {
    for (int k = 0; k < STEP; k++) {
      RECORD_BITS[k] = 1L << (32 + k);
    }
  }

  @Override
  public long max(long[] times, int from, int to) {
    if (to - from < STEP) {
      return new ScalarKernel().max(times, from, to);
    }
    LongVector a = load(times, to - LANES);
    LongVector b = load(times, to - 2 * LANES);
    LongVector c = load(times, to - 3 * LANES);
    LongVector d = load(times, to - 4 * LANES);
    for (int i = from; i < to - STEP; i += STEP) {
      a = a.max(load(times, i));
      b = b.max(load(times, i + LANES));
      c = c.max(load(times, i + 2 * LANES));
      d = d.max(load(times, i + 3 * LANES));
    }
    return a.max(b).max(c.max(d)).reduceLanes(MAX);
  }

  @Override
  public int scan(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      boolean oftenLate,
      int offset,
      BatchResult result) {
    return ScalarKernel.scanEach(times, from, to, watermark, ceiling, offset, result);
  }

  private static LongVector load(long[] times, int index) {
    return LongVector.fromArray(SPECIES, times, index);
  }

  @Override
  public int vectorBits() {
    return SPECIES.vectorBitSize();
  }
}
