package io.tidemark.workloads.diagnose;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How far the times of each value of a column are ahead of those of the typical value. */
final class SenderOffsets {
  private static final int SHORTEST_ROUND = 8;
  private static final int LONGEST_ROUND = 256;

  private final RowSample sample;
  private final Labels labels;
  private final int[] counts;
  private final List<LongArrayList> offsets;

  /** With {@code byArrival} each time is set against its arrival, and else against nearby rows. */
  SenderOffsets(RowSample sample, Labels labels, int[] rows, boolean byArrival) {
    this.sample = sample;
    this.labels = labels;
    counts = labels.counts(rows);
    offsets = Stream.generate(LongArrayList::new).limit(counts.length).toList();
    if (byArrival) {
      compareWithArrivals(rows);
    } else {
      compareWithNeighbours(rows);
    }
  }

  /** By the value's number. */
  List<Spread> spreads() {
    return offsets.stream().map(each -> new Spread(each.toLongArray())).toList();
  }

  private void compareWithArrivals(int[] rows) {
    for (int row : rows) {
      offsets.get(labels.ids[row]).add(sample.times[row] - sample.arrivals[row]);
    }
    long[] medians = spreads().stream().mapToLong(Spread::median).toArray();
    // No record arrives before its time, so of two senders the one with less lag is right.
    Spread heard =
        new Spread(
            IntStream.range(0, counts.length)
                .filter(id -> counts[id] > 0)
                .mapToLong(id -> medians[id])
                .toArray());
    for (LongArrayList each : offsets) {
      for (int i = 0; i < each.size(); i++) {
        each.set(i, each.getLong(i) - heard.median());
      }
    }
  }

  /** In each round of rows every value has one vote, so that a busy sender cannot outvote all. */
  private void compareWithNeighbours(int[] rows) {
    int round = Math.max(SHORTEST_ROUND, Math.min(counts.length, LONGEST_ROUND));
    int[] votedIn = new int[counts.length];
    Arrays.fill(votedIn, -1);
    int[] voters = new int[round];
    for (int from = 0; from < rows.length; from += round) {
      int votes = 0;
      for (int i = from; i < Math.min(from + round, rows.length); i++) {
        if (votedIn[labels.ids[rows[i]]] != from) {
          votedIn[labels.ids[rows[i]]] = from;
          voters[votes++] = rows[i];
        }
      }
      IntArrays.quickSort(
          voters, 0, votes, (a, b) -> Long.compare(sample.times[a], sample.times[b]));
      int lower = voters[(votes - 1) / 2];
      int upper = voters[votes / 2];
      boolean upperIsBusier = 4L * counts[labels.ids[upper]] > 5L * counts[labels.ids[lower]];
      long typical = sample.times[upperIsBusier ? upper : lower];
      for (int i = 0; i < votes && votes > 1; i++) {
        offsets.get(labels.ids[voters[i]]).add(sample.times[voters[i]] - typical);
      }
    }
  }
}
