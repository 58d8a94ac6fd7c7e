package io.tidemark.advisor.cause;

import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What becomes of the disorder of some rows when each value of a column has its own watermark. */
final class Split {
  private static final double MOST_LEFT = 0.3;
  private static final double LEAST_LEFT_BY_CHANCE = 0.1;
  private static final double LEAST_BETWEEN_VALUES = 0.3;
  private static final int MOST_DEALS = 100;
  private static final int ROWS_DEALT = 20_000;
  private static final int FEWEST_MENDED = 3;
  private static final double LEAST_OVERLAP = 1.3;

  final Labels labels;
  final int[] rows;
  final long[] before;
  final long[] after;
  private final RowSample sample;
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

  /** Whether most of the disorder goes, and because of what the values mean. */
  boolean helps(BigDecimal share) {
    if (left() > MOST_LEFT
        || Arrays.stream(before).filter(each -> each > 0).count() < FEWEST_MENDED) {
      return false;
    }
    long bound = bound(after, share);
    long unsplit = bound(before, share);
    return unsplit > 0
        && bound <= unsplit / 2
        && !onlyThinsOut()
        && beatsChance()
        && runSideBySide(bound);
  }

  /** Any split into many parts helps, so the same labels are dealt out at random to compare. */
  private boolean beatsChance() {
    int[] dealt = Arrays.stream(rows).map(row -> labels.ids[row]).toArray();
    Random random = new Random(1);
    double mean = 0;
    double luckiest = Double.MAX_VALUE;
    // Luck plays a part only in a short trace, where more deals cost little.
    int deals = Math.max(1, Math.min(MOST_DEALS, ROWS_DEALT / rows.length));
    for (int deal = 0; deal < deals; deal++) {
      IntArrays.shuffle(dealt, random);
      double sum = sum(Spread.disorder(sample, rows, i -> dealt[i]));
      mean += sum / deals;
      luckiest = Math.min(luckiest, sum);
    }
    return mean >= LEAST_LEFT_BY_CHANCE * sumBefore
        && sumAfter <= MOST_LEFT * mean
        && (sumAfter < luckiest || labels.groups(rows));
  }

  /** Senders that take turns and are all alike only thin the rows out until the jitter is gone. */
  private boolean onlyThinsOut() {
    int[] counts = labels.counts(rows);
    if (labels.groups(rows)
        || sum(Spread.disorder(sample, rows, i -> i % counts.length)) > MOST_LEFT * sumBefore) {
      return false;
    }
    double mean = sumBefore / rows.length;
    double[] excess = new double[counts.length];
    double variation = 0;
    for (int i = 0; i < rows.length; i++) {
      double above = (double) before[i] - mean;
      excess[labels.ids[rows[i]]] += above;
      variation += above * above;
    }
    double betweenValues =
        IntStream.range(0, counts.length)
            .mapToDouble(id -> excess[id] * excess[id] / Math.max(1, counts[id]))
            .sum();
    return betweenValues < LEAST_BETWEEN_VALUES * variation;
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
    Stream<Extent> used = Arrays.stream(extents).filter(each -> each.count > 0);
    for (Extent each : used.sorted(Comparator.comparingLong(e -> e.least)).toList()) {
      summed += (double) (each.greatest - each.least);
      covered += (double) Math.max(0, each.greatest - Math.max(reached, each.least));
      reached = Math.max(reached, each.greatest);
    }
    return covered == 0 ? 0 : summed / covered;
  }

  /** The least bound that makes at most this share of the rows late. */
  static long bound(long[] disorder, BigDecimal share) {
    long allowed = new Target(share).allowedOf(disorder.length);
    return new Spread(Arrays.stream(disorder).filter(each -> each > 0)).greatestBut(allowed);
  }

  private static double sum(long[] disorder) {
    double sum = 0;
    for (long each : disorder) {
      sum += (double) each;
    }
    return sum;
  }
}
