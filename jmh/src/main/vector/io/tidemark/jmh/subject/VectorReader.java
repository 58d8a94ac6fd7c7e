package io.tidemark.jmh.subject;

import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The floor's loop on the Vector API. Loaded by name, and only when the module is present. */
final class VectorReader implements Floor.Reader {
  private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  @Override
  public long read(long[] times, int from, int to) {
    if (to - from < 4 * LANES) {
      return Floor.readEach(times, from, to);
    }
    LongVector folded = LongVector.zero(SPECIES);
    int i = from;
    for (; i <= to - 4 * LANES; i += 4 * LANES) {
      folded = folded.lanewise(XOR, pair(times, i).lanewise(XOR, pair(times, i + 2 * LANES)));
    }
    return folded.reduceLanes(XOR) ^ Floor.readEach(times, i, to);
  }

  private static LongVector pair(long[] times, int index) {
    return LongVector.fromArray(SPECIES, times, index)
        .lanewise(XOR, LongVector.fromArray(SPECIES, times, index + LANES));
  }
}
