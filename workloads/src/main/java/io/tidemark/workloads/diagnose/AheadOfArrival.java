package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Arrays;
import java.util.stream.Stream;

/** Finds times that are ahead of their own arrival by more than clocks in step ever are. */
final class AheadOfArrival implements CauseFinder {
  private static final long[] LIMITS = {10 * Spread.SECOND, Spread.MINUTE, Spread.HOUR, Spread.DAY};

  /** For each limit, the leads above it. */
  private final Extent[] leads =
      Stream.generate(Extent::new).limit(LIMITS.length).toArray(Extent[]::new);

  private long compared;

  @Override
  public void observe(Block block) {
    for (int i = 0; i < block.size; i++) {
      if (block.arrivals[i] != NO_TIME && block.times[i] != NO_TIME) {
        compared++;
        long lead = block.times[i] - block.arrivals[i];
        for (int limit = 0; limit < LIMITS.length && lead > LIMITS[limit]; limit++) {
          leads[limit].add(lead, block.lines[i]);
        }
      }
    }
  }

  @Override
  public void conclude(Evidence evidence) {
    int tier = leads[0].count == leads[1].count ? 1 : 0;
    for (int coarser = 1; coarser < LIMITS.length && leads[0].count > 0; coarser++) {
      tier = isRounding(evidence, LIMITS[coarser]) ? coarser : tier;
    }
    Extent found = leads[tier];
    if (found.count == 0) {
      return;
    }
    long limit = LIMITS[tier];
    // Where nearly all are ahead, a guard would leave nothing.
    boolean most = 10 * found.count > 9 * compared;
    evidence.add(
        new ClockFault(
            found.count,
            Words.spans(found.least, found.greatest)
                + " ahead of "
                + (found.count == 1 ? "its" : "their")
                + " arrival",
            found.firstLine,
            NO_TIME,
            /* ahead= */ true,
            found.least,
            found.greatest,
            most ? null : new Guard.Ahead(limit),
            most
                ? null
                : (partition, time, arrival, line) ->
                    arrival != NO_TIME && time - arrival > limit));
  }

  /** Whether the arrivals are cut to this unit and the event times are not. */
  private static boolean isRounding(Evidence evidence, long unit) {
    RowSample sample = evidence.sample;
    int[] rows =
        Arrays.stream(evidence.timedRows())
            .filter(row -> sample.arrivals[row] != NO_TIME)
            .toArray();
    return Arrays.stream(rows).allMatch(row -> sample.arrivals[row] % unit == 0)
        && Arrays.stream(rows).anyMatch(row -> sample.times[row] % unit != 0);
  }
}
