package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Stream;

/** What becomes of the disorder of some rows when each value of a column has its own watermark. */
final class Split {
  private static final double MOST_LEFT = 0.3;
  private static final double LEAST_LEFT_BY_CHANCE = 0.1;
  private static final int FEWEST_MENDED = 3;
  private static final double LEAST_OVERLAP = 1.3;

  final Labels labels;
  final int[] rows;
  private final RowSample sample;
  private final long[] before;
  private final long[] after;
  private final double sumBefore;
  private final double sumAfter;

  Split(RowSample sample, Labels labels, int[] someRows) {
    this.sample = sample;
    this.labels = labels;
    rows = labels.known(someRows);
    before = Spread.disorder(sample, rows);
    after = Spread.disorder(sample, rows, i -> labels.ids[rows[i]]);
    sumBefore = sum(before);
    sumAfter = sum(after);
  }

  /** The share of the summed disorder that stays. */
  double left() {
    return sumBefore == 0 ? 1 : sumAfter / sumBefore;
  }

  long boundBefore(BigDecimal share) {
    return bound(before, share);
  }

  long boundAfter(BigDecimal share) {
    return bound(after, share);
  }

  /** Whether most of the disorder goes, and because of what the values mean. */
  boolean helps(BigDecimal share) {
    if (left() > MOST_LEFT || outOfOrder(before) < FEWEST_MENDED) {
      return false;
    }
    long bound = boundAfter(share);
    long unsplit = boundBefore(share);
    return unsplit > 0 && bound <= unsplit / 2 && beatsChance() && runSideBySide(bound);
  }

  /** Any split into many parts helps, so the same labels are dealt out at random to compare. */
  private boolean beatsChance() {
    int[] dealt = Arrays.stream(rows).map(row -> labels.ids[row]).toArray();
    IntArrays.shuffle(dealt, new Random(1));
    long[] byChance = Spread.disorder(sample, rows, i -> dealt[i]);
    double sum = sum(byChance);
    return sum >= LEAST_LEFT_BY_CHANCE * sumBefore
        && sumAfter <= MOST_LEFT * sum
        && outOfOrder(byChance) >= FEWEST_MENDED;
  }

  /** A column that follows the time, as a counter or a file of each hour does, is no partition. */
  private boolean runSideBySide(long bound) {
    Extent[] times = Stream.generate(Extent::new).limit(labels.names.size()).toArray(Extent[]::new);
    Extent[] places = Stream.generate(Extent::new).limit(times.length).toArray(Extent[]::new);
    for (int i = 0; i < rows.length; i++) {
      times[labels.ids[rows[i]]].add(sample.times[rows[i]], 0);
      places[labels.ids[rows[i]]].add(i, 0);
    }
    if (bound > meanWidth(times) / 4) {
      return false;
    }
    return labels.groups(rows)
        ? overlap(times) >= LEAST_OVERLAP
        : meanWidth(places) >= rows.length / 5.0;
  }

  /** The range of the value that a random row has. */
  private double meanWidth(Extent[] extents) {
    return Arrays.stream(extents)
            .filter(each -> each.count > 0)
            .mapToDouble(each -> (double) each.count * (double) (each.greatest - each.least))
            .sum()
        / rows.length;
  }

  /** How many of the ranges cover a moment on average, among the moments that any covers. */
  private static double overlap(Extent[] extents) {
    double summed = 0;
    double covered = 0;
    long reached = Long.MIN_VALUE;
    for (Extent each :
        Arrays.stream(extents)
            .filter(e -> e.count > 0)
            .sorted(Comparator.comparingLong(e -> e.least))
            .toList()) {
      summed += (double) (each.greatest - each.least);
      covered += (double) Math.max(0, each.greatest - Math.max(reached, each.least));
      reached = Math.max(reached, each.greatest);
    }
    return covered == 0 ? 0 : summed / covered;
  }

  /** Rows without a time count towards the share, as they do in advice. */
  private long bound(long[] disorder, BigDecimal share) {
    long untimed =
        Arrays.stream(sample.times, 0, sample.size).filter(time -> time == NO_TIME).count();
    long allowed = share.multiply(BigDecimal.valueOf(rows.length + untimed)).longValue();
    return new Spread(Arrays.stream(disorder).filter(each -> each > 0).toArray())
        .greatestBut(allowed);
  }

  private static long outOfOrder(long[] disorder) {
    return Arrays.stream(disorder).filter(each -> each > 0).count();
  }

  private static double sum(long[] disorder) {
    double sum = 0;
    for (long each : disorder) {
      sum += (double) each;
    }
    return sum;
  }
}
