package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Finds the senders whose times are ahead or behind by the same amount throughout. */
final class OffsetSenders implements CauseFinder {
  private static final long LEAST_OFFSET = 10 * Spread.MINUTE;

  /** Less than this may as well be a partition that is read late. */
  private static final long BEYOND_LAG = 55 * Spread.MINUTE;

  private static final int FEWEST_VOTES = 3;
  private static final int TIMES_THE_NOISE = 5;

  @Override
  public void conclude(Evidence evidence) {
    RowSample sample = evidence.sample;
    int[] arrived =
        Arrays.stream(evidence.soundRows())
            .filter(row -> sample.arrivals[row] != NO_TIME)
            .toArray();
    boolean byArrival = 2 * arrived.length > evidence.soundRows().length;
    int[] rows = byArrival ? arrived : evidence.soundRows();
    IntToLongFunction value = row -> sample.times[row] - (byArrival ? sample.arrivals[row] : 0);
    if (IntStream.range(1, rows.length)
        .noneMatch(
            i -> value.applyAsLong(rows[i - 1]) - value.applyAsLong(rows[i]) > LEAST_OFFSET / 2)) {
      return;
    }
    int faultsBefore = evidence.faults.size();
    for (Labels labels : evidence.senderColumns()) {
      int[] known = labels.known(rows);
      if (evidence.faults.size() == faultsBefore && (byArrival || !labels.groups(known))) {
        judge(
            labels,
            new SenderOffsets(sample, labels, known, byArrival).spreads(),
            byArrival,
            evidence);
      }
    }
  }

  private static void judge(
      Labels labels, List<Spread> offsets, boolean byArrival, Evidence evidence) {
    List<Spread> heard = offsets.stream().filter(each -> each.size() > 0).toList();
    long[] inStep =
        heard.stream()
            .filter(each -> !isOff(each))
            .mapToLong(each -> Math.max(each.percentile(75), -each.percentile(25)))
            .toArray();
    if (2 * inStep.length < heard.size()) {
      return;
    }
    long floor = TIMES_THE_NOISE * new Spread(inStep).percentile(75);
    // With arrival times, a clock that is ahead shows in them.
    long ahead =
        byArrival ? Long.MAX_VALUE : Math.max(floor, inStep.length > 1 ? LEAST_OFFSET : BEYOND_LAG);
    long behind = Math.max(floor, BEYOND_LAG);
    for (LongPredicate side : List.<LongPredicate>of(by -> by >= ahead, by -> -by >= behind)) {
      int[] senders =
          IntStream.range(0, offsets.size())
              .filter(id -> isOff(offsets.get(id)) && side.test(offsets.get(id).median()))
              .toArray();
      if (senders.length > 0) {
        Spread errors =
            new Spread(Arrays.stream(senders).mapToLong(id -> offsets.get(id).median()).toArray());
        evidence.add(fault(labels, senders, errors, byArrival, evidence));
      }
    }
  }

  private static boolean isOff(Spread offsets) {
    return offsets.size() >= FEWEST_VOTES
        && Math.abs(offsets.median()) >= LEAST_OFFSET
        && offsets.isSteady();
  }

  private static ClockFault fault(
      Labels labels, int[] senders, Spread errors, boolean byArrival, Evidence evidence) {
    RowSample sample = evidence.sample;
    BitSet ids = new BitSet();
    Arrays.stream(senders).forEach(ids::set);
    int[] rows =
        Arrays.stream(labels.known(evidence.soundRows()))
            .filter(row -> ids.get(labels.ids[row]))
            .toArray();
    boolean ahead = errors.median() > 0;
    long least = Math.abs(errors.percentile(ahead ? 0 : 100));
    long greatest = Math.abs(errors.percentile(ahead ? 100 : 0));
    ClockFault.Marks marks = null;
    if (evidence.isPartitions(labels)) {
      marks = (partition, time, arrival, line) -> ids.get(partition);
    } else if (sample.isWhole()) {
      RecordSet set = new RecordSet();
      Arrays.stream(rows).forEach(row -> set.add(sample.times[row], sample.lines[row]));
      marks = set;
    } else if (byArrival) {
      long lag =
          new Spread(
                      Arrays.stream(rows)
                          .filter(row -> sample.arrivals[row] != NO_TIME)
                          .mapToLong(row -> sample.arrivals[row] - sample.times[row])
                          .toArray())
                  .percentile(0)
              - least / 10;
      marks = (partition, time, arrival, line) -> arrival != NO_TIME && arrival - time > lag;
    }
    return new ClockFault(
        rows.length * sample.records / sample.size,
        Words.spans(least, greatest)
            + (ahead ? " ahead of" : " behind")
            + " the other senders' throughout"
            + evidence.scope(sample.size),
        sample.lines[rows[0]],
        NO_TIME,
        ahead,
        least,
        greatest,
        new Guard.Sender(
            labels.column, Arrays.stream(senders).mapToObj(labels.names::get).toList()),
        marks);
  }
}
