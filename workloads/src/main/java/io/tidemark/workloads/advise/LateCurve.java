package io.tidemark.workloads.advise;

import io.tidemark.workloads.advise.Advice.Bound;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/** Counts the late records at a ladder of bounds, about a fifth apart, in one scan. */
final class LateCurve {
  private static final long[] ROUND = {
    0, 10, 100, 1_000, 10_000, 60_000, 600_000, 3_600_000, 86_400_000, 604_800_000
  };

  private final long[] bounds;

  /** By bound: the records for which it is the least on the ladder that keeps them on time. */
  private final long[] saved;

  LateCurve(long maxDisorder, long advised) {
    TreeSet<Long> ladder = new TreeSet<>(List.of(maxDisorder, advised));
    Arrays.stream(ROUND).filter(bound -> bound < maxDisorder).forEach(ladder::add);
    for (double bound = 1; bound < (double) maxDisorder; bound *= 1.2) {
      ladder.add((long) bound);
    }
    bounds = ladder.stream().mapToLong(bound -> bound).toArray();
    saved = new long[bounds.length];
  }

  void add(long disorder) {
    int place = Arrays.binarySearch(bounds, disorder);
    saved[place < 0 ? -place - 1 : place]++;
  }

  Bound at(long bound) {
    long late = 0;
    for (int i = 0; i < bounds.length; i++) {
      late += bounds[i] > bound ? saved[i] : 0;
    }
    return new Bound(bound, late);
  }

  List<Bound> points() {
    return Arrays.stream(bounds).mapToObj(this::at).toList();
  }

  List<Bound> roundPoints() {
    long maxDisorder = bounds[bounds.length - 1];
    List<Bound> points = new ArrayList<>();
    Arrays.stream(ROUND).filter(bound -> bound < maxDisorder).forEach(b -> points.add(at(b)));
    points.add(at(maxDisorder));
    return List.copyOf(points);
  }
}
