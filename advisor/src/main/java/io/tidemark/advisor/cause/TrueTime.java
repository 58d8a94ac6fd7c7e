package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.text.Durations;
import io.tidemark.traces.column.RowSample;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongComparators;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the time was at each place of a trace, as far as its event times show: the curve that never
 * falls and lies closest to them (isotonic median regression). It follows a pause, but no minority
 * of wrong times. In a file that holds its partitions in long runs, each has a curve of its own.
 */
final class TrueTime {
  /** Times that lie this far from the rest are from another year. */
  static final long YEAR_APART = 300 * Durations.DAY;

  private static final int MOST_POINTS = 1 << 17;
  private static final int LONG_RUN = 8;

  /** After a pause, the first new time can come this many records before the last old one. */
  private static final int SLACK = 8;

  private static final int FEW = 3;
  private static final long UNSET_BEFORE = startOf(1902);
  private static final long OVERFLOWING_FROM = startOf(2037);

  /** Where unset clocks start: Unix, GPS and DOS, and many clock chips. */
  private static final long[] BOOTS = {startOf(1970), startOf(1980), startOf(2000)};

  private final boolean byPartition;
  private final int stride;
  private final long[][] curves;
  private final int[] seen;

  TrueTime(Records records, RowSample sample) {
    long runs =
        IntStream.range(1, sample.size)
            .filter(i -> sample.partitions[i] != sample.partitions[i - 1])
            .count();
    byPartition = sample.size > LONG_RUN * runs;
    stride = (int) (records.size() / MOST_POINTS + 1);
    curves = new long[byPartition ? records.partitions() : 1][];
    seen = new int[curves.length];

    // One time stands for each stride. A fixed place in it could always be the same sender's.
    List<LongArrayList> points = Stream.generate(LongArrayList::new).limit(curves.length).toList();
    SplittableRandom random = new SplittableRandom(1);
    int[] next = new int[curves.length];
    for (Block block : records) {
      pick(block, points, next, random);
    }
    LongPredicate trusted =
        trusted(points.stream().flatMapToLong(LongArrayList::longStream).toArray());
    Arrays.setAll(curves, curve -> fit(points.get(curve), trusted));
  }

  private void pick(Block block, List<LongArrayList> points, int[] next, SplittableRandom random) {
    for (int i = 0; i < block.size; i++) {
      int curve = byPartition ? block.partition(i) : 0;
      if (block.times[i] != NO_TIME && seen[curve]++ == next[curve]) {
        points.get(curve).add(RowSample.clamp(block.times[i]));
        next[curve] = points.get(curve).size() * stride + random.nextInt(stride);
      }
    }
  }

  /** Goes back to the trace's start. */
  void rewind() {
    Arrays.fill(seen, 0);
  }

  /**
   * Takes each timed record in turn, and returns how far it is ahead, or 0 if it is near enough.
   */
  long error(int partition, long time) {
    int which = byPartition ? partition : 0;
    long[] curve = curves[which];
    int last = curve.length - 1;
    int at = Math.min(last, stride == 1 ? seen[which]++ : seen[which]++ / stride);
    boolean near =
        last < 0
            || (time >= curve[Math.max(0, at - SLACK)]
                && time <= curve[Math.min(last, at + SLACK)]);
    return near ? 0 : time - curve[at];
  }

  /**
   * Takes out each leap of about a known error's size. Where wrong times open or end the trace, the
   * curve has taken the step between them and the right ones for a pause.
   */
  void discount(long error) {
    for (long[] curve : curves) {
      for (int at = 1; at < curve.length; at++) {
        long leap = curve[at] - curve[at - 1];
        if (Math.abs(leap - Math.abs(error)) <= Math.abs(error) / 5) {
          for (int i = error > 0 ? at : 0; i < (error > 0 ? curve.length : at); i++) {
            curve[i] -= Long.signum(error) * leap;
          }
        }
      }
    }
  }

  /** Whether it is a time of a clock that was never set, or has overflowed. */
  static boolean isImplausible(long time) {
    boolean booted = false;
    for (long boot : BOOTS) {
      booted |= time >= boot - Durations.DAY && time < boot + 60 * Durations.DAY;
    }
    return booted || time >= OVERFLOWING_FROM || time < UNSET_BEFORE;
  }

  /**
   * Leaves out implausible times, unless nearly all are, and a few from another year at the ends.
   */
  private static LongPredicate trusted(long[] times) {
    long[] plausible = Arrays.stream(times).filter(time -> !isImplausible(time)).sorted().toArray();
    if (plausible.length < FEW || 10L * plausible.length < times.length) {
      return time -> true;
    }
    int few = Math.min(FEW, (plausible.length - 1) / 2);
    long least = plausible[few];
    long greatest = plausible[plausible.length - 1 - few];
    long far = Math.max(YEAR_APART, greatest - least);
    return time -> !isImplausible(time) && time >= least - far && time <= greatest + far;
  }

  /** The lowest of the best curves, so that of two equal senders the one ahead is wrong. */
  private static long[] fit(LongArrayList times, LongPredicate trusted) {
    LongHeapPriorityQueue bends = new LongHeapPriorityQueue(LongComparators.OPPOSITE_COMPARATOR);
    long[] curve = new long[times.size()];
    for (int i = 0; i < curve.length; i++) {
      if (trusted.test(times.getLong(i))) {
        bends.enqueue(times.getLong(i));
        bends.enqueue(times.getLong(i));
        bends.dequeueLong();
      }
      curve[i] = bends.isEmpty() ? Long.MAX_VALUE : bends.firstLong();
    }
    for (int i = curve.length - 2; i >= 0; i--) {
      curve[i] = Math.min(curve[i], curve[i + 1]);
    }
    return bends.isEmpty() ? new long[0] : curve;
  }

  private static long startOf(int year) {
    return Instant.parse(year + "-01-01T00:00:00Z").toEpochMilli();
  }
}
