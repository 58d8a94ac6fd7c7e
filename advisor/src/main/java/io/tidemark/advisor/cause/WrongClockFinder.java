package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.core.text.Durations.DAY;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;
import static io.tidemark.core.text.Durations.SECOND;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds wrong clocks. A record's <i>error</i> is its time minus the true time, which is its arrival
 * or else the {@link TrueTime} of its place. Ordinary disorder gives errors of every size up to its
 * greatest. A wrong clock gives a group of errors that a wide gap parts from those.
 */
final class WrongClockFinder {
  /** No record arrives before its time, and clocks in step differ by less than this. */
  private static final long CLOCKS_DIFFER = 10 * SECOND;

  private static final long LEAST_ERROR = 10 * MINUTE;

  /** Less than this may as well be a partition that is read late. */
  private static final long BEYOND_LAG = 55 * MINUTE;

  /** A longer run of wrong times, unless it comes again and again, is a backfill. */
  private static final int SHORT_RUN = 20;

  private static final int FEW = 3;
  private static final int MOST_SENDERS = 20;

  /** Records whose errors have one sign and about one size. */
  private static final class Group {
    final Extent sizes = new Extent();
    final Extent times = new Extent();
    long runs;

    /** How many follow a record that is about as far off the other way. */
    long zigzags;

    void add(Group other) {
      sizes.addAll(other.sizes);
      times.addAll(other.times);
      runs += other.runs;
      zigzags += other.zigzags;
    }

    boolean isSteady() {
      return sizes.greatest - sizes.least <= sizes.greatest / 5;
    }
  }

  private interface Visitor {
    void visit(Block block, int index, long error);
  }

  private final Evidence evidence;
  private final Records records;
  private final boolean byArrival;
  private final @Nullable TrueTime trueTime;
  private final long usualLag;
  private final long mayLead;
  private final BitSet setAside = new BitSet();
  private final List<Guard> guards = new ArrayList<>();

  /** For the errors below 0 and those above, a group for each power of two. */
  private Group[][] groups = {};

  private long previousError;

  private WrongClockFinder(Evidence evidence) {
    this.evidence = evidence;
    records = evidence.trace.inFileOrder();
    RowSample sample = evidence.sample;
    int[] arrived =
        Arrays.stream(evidence.timedRows).filter(row -> sample.arrivals[row] != NO_TIME).toArray();
    byArrival = 2 * arrived.length > evidence.timedRows.length;
    trueTime = byArrival ? null : new TrueTime(records, sample);
    // Arrivals that are cut to a unit seem to come that much before their time.
    mayLead =
        LongStream.of(DAY, HOUR, MINUTE)
            .filter(
                unit -> Arrays.stream(arrived).allMatch(row -> sample.arrivals[row] % unit == 0))
            .filter(unit -> Arrays.stream(arrived).anyMatch(row -> sample.times[row] % unit != 0))
            .findFirst()
            .orElse(CLOCKS_DIFFER);
    LongStream lags =
        Arrays.stream(arrived).mapToLong(row -> sample.arrivals[row] - sample.times[row]);
    usualLag = Math.max(0, new Spread(lags.filter(lag -> lag >= -mayLead)).percentile(25));
  }

  static void find(Evidence evidence) {
    // Without arrival times, a wrong clock shows only as a leap.
    if (evidence.trace.hasArrivals() || evidence.trace.greatestLeap() >= LEAST_ERROR / 2) {
      new WrongClockFinder(evidence).find();
    }
  }

  private void find() {
    groupErrors();
    Group ahead = wrong(1);
    Group behind = wrong(-1);
    Group most = ahead.sizes.count >= behind.sizes.count ? ahead : behind;
    if (trueTime != null && most.runs >= FEW && most.isSteady()) {
      trueTime.discount(most.equals(ahead) ? most.sizes.greatest : -most.sizes.greatest);
      groupErrors();
      ahead = wrong(1);
      behind = wrong(-1);
    }
    report(ahead, 1);
    report(behind, -1);
    evidence.wrongClocks = new WrongClocks(setAside, guards);
  }

  private void scan(Visitor visitor) {
    if (trueTime != null) {
      trueTime.rewind();
    }
    for (Block block : records) {
      scan(block, visitor);
    }
  }

  private void scan(Block block, Visitor visitor) {
    for (int i = 0; i < block.size; i++) {
      long time = RowSample.clamp(block.times[i]);
      if (time != NO_TIME) {
        visitor.visit(block, i, error(time, block, i));
      }
    }
  }

  private long error(long time, Block block, int i) {
    if (trueTime != null) {
      return trueTime.error(block.partition(i), time);
    }
    long arrival = block.arrivals[i];
    long lead = arrival == NO_TIME ? 0 : time - RowSample.clamp(arrival);
    return lead > mayLead ? lead : Math.min(0, lead + usualLag);
  }

  private void groupErrors() {
    groups = new Group[2][Long.SIZE + 1];
    Arrays.stream(groups).forEach(side -> Arrays.setAll(side, size -> new Group()));
    scan(
        (block, i, error) -> {
          long size = Math.abs(error);
          Group group = groups[error > 0 ? 1 : 0][Long.SIZE - Long.numberOfLeadingZeros(size)];
          group.sizes.add(size, block.lines[i]);
          group.times.add(RowSample.clamp(block.times[i]), block.lines[i]);
          group.runs += Long.signum(error) * previousError < size / 4 ? 1 : 0;
          group.zigzags += -Long.signum(error) * previousError > size / 16 ? 1 : 0;
          previousError = error;
        });
  }

  /** The first group on this side that is a wrong clock's, with all beyond it; or an empty one. */
  private Group wrong(int sign) {
    List<Group> parted = new ArrayList<>(List.of(new Group()));
    for (Group next : groups[sign > 0 ? 1 : 0]) {
      if (next.sizes.count > 0) {
        if (next.sizes.least / 4 > Math.max(0, parted.get(parted.size() - 1).sizes.greatest)) {
          parted.add(new Group());
        }
        parted.get(parted.size() - 1).add(next);
      }
    }
    Group wrong = new Group();
    for (int i = 1; i < parted.size(); i++) {
      if (wrong.sizes.count > 0 || isWrongClock(parted.get(i), sign, parted.get(i - 1))) {
        wrong.add(parted.get(i));
      }
    }
    return !byArrival && isShuffled(wrong) ? new Group() : wrong;
  }

  private boolean isWrongClock(Group group, int sign, Group before) {
    long count = group.sizes.count;
    long least = group.sizes.least;
    if ((byArrival && sign > 0)
        || (least >= TrueTime.YEAR_APART && TrueTime.isImplausible(group.times.least))) {
      return true;
    }
    long timed = records.size() - evidence.trace.untimed();
    boolean scattered =
        group.runs >= FEW
            ? count < SHORT_RUN * group.runs || group.runs > Rewinds.FEW
            : count <= Math.max(FEW, Math.min(SHORT_RUN, timed / 10));
    if (timed - count <= FEW
        || !scattered
        || isSortedByKey(group)
        || least < LEAST_ERROR
        || least / 8 < medianErrorBeside(count, timed)) {
      return false;
    }
    if (sign > 0) {
      return 5 * count < (least >= BEYOND_LAG ? 3 : 2) * timed;
    }
    // A record that is behind may just be late, so these must agree on an error that clocks make.
    boolean stuck = count >= FEW && group.times.least == group.times.greatest;
    boolean typical =
        Spread.isZoneOffset(group.sizes.greatest) || least >= DAY * 99 / 100 || group.runs >= FEW;
    return least >= TrueTime.YEAR_APART
        || (least >= BEYOND_LAG
            && (stuck || (group.isSteady() && typical))
            && (count > FEW || least / 10 > before.sizes.greatest));
  }

  /** In a stretch without order, such as a table's snapshot, no row has a wrong clock. */
  private static boolean isShuffled(Group group) {
    return !group.isSteady() && group.zigzags >= Math.max(FEW, group.sizes.count / 8);
  }

  /** Time starts again with each key of such a file, so the errors come as often as the keys. */
  private boolean isSortedByKey(Group group) {
    return group.runs >= FEW
        && evidence.sample.spares.stream()
            .filter(labels -> Math.abs(group.runs - labels.names.size()) <= group.runs / 4)
            .anyMatch(labels -> labels.splits() && labels.groups(labels.known(evidence.timedRows)));
  }

  /** That of the other records, on both sides, to within a factor of two. */
  private long medianErrorBeside(long count, long timed) {
    int power = 0;
    for (long below = 0;
        (below += groups[0][power].sizes.count + groups[1][power].sizes.count)
            < (timed - count) / 2; ) {
      power++;
    }
    return (1L << power) / 2;
  }

  private void report(Group group, int sign) {
    if (group.sizes.count == 0) {
      return;
    }
    BitSet wrong = new BitSet();
    Extent sound = new Extent();
    scan(
        (block, i, error) -> {
          if (sign * error >= group.sizes.least) {
            wrong.set((int) block.positions[i]);
          } else if (Math.abs(error) < TrueTime.YEAR_APART) {
            sound.add(block.times[i], 0);
          }
        });
    RowSample sample = evidence.sample;
    int[] rows =
        Arrays.stream(evidence.timedRows).filter(row -> wrong.get(sample.positions[row])).toArray();
    Guard.Sender sender = senderOf(rows);
    // Where nearly all are ahead of their arrival, a guard would leave nothing.
    boolean nearlyAll = 10L * rows.length > 9L * evidence.timedRows.length && byArrival;
    Guard guard = nearlyAll ? null : guard(group, sign, sound, sender);
    if (guard != null) {
      setAside.or(wrong);
      guards.add(guard);
    }
    evidence.clockErrors.add(group.sizes);
    int[] partitions = Arrays.stream(rows).map(row -> sample.partitions[row]).distinct().toArray();
    String message =
        describe(group, sign)
            + (sender == null ? "" : describe(sender))
            + remedy(group, sign, guard);
    evidence.add(
        new Finding(
            Code.WRONG_CLOCK,
            message,
            group.sizes.firstLine,
            sender == null ? null : sender.column().name(),
            partitions.length == 1 ? evidence.partitionName(partitions[0]) : null));
  }

  private Guard guard(Group group, int sign, Extent sound, Guard.@Nullable Sender sender) {
    long least = group.sizes.least;
    if (byArrival && sign > 0) {
      return new Guard.Ahead(least > MINUTE ? Math.max(MINUTE, mayLead) : mayLead);
    }
    long gap = sign > 0 ? group.times.least - sound.greatest : sound.least - group.times.greatest;
    if (least >= TrueTime.YEAR_APART && sound.count > 0 && gap > 0) {
      long between =
          (sign > 0 ? sound.greatest : sound.least)
              + sign * Math.min(least / 2, 20 * TrueTime.YEAR_APART);
      long day = between - Math.floorMod(between, DAY);
      return sign > 0 ? new Guard.After(day) : new Guard.Before(day);
    }
    if (sender != null && isNamed(sender.column())) {
      return sender;
    }
    long limit =
        LongStream.of(DAY, HOUR, 10 * MINUTE)
            .filter(round -> round <= least / 2)
            .findFirst()
            .orElse(MINUTE);
    return sign > 0 ? new Guard.Ahead(Math.min(limit, HOUR)) : new Guard.Behind(limit);
  }

  /** The column in which a few values have these rows and hardly any other, if there is one. */
  private Guard.@Nullable Sender senderOf(int[] rows) {
    Trace trace = evidence.trace;
    List<Labels> columns = new ArrayList<>(evidence.sample.spares);
    TraceColumn partition = trace.columns().partition();
    if (partition != null) {
      columns.add(0, Labels.ofPartitions(partition, trace.partitionNames(), evidence.sample));
    }
    for (Labels labels :
        columns.stream().filter(each -> each.splits() && !each.ofOffsets).toList()) {
      int[] wrong = labels.counts(labels.known(rows));
      int[] all = labels.counts(labels.known(evidence.timedRows));
      int[] senders = IntStream.range(0, all.length).filter(id -> wrong[id] > 0).toArray();
      if (senders.length > 0
          && senders.length <= Math.min(MOST_SENDERS, rows.length / 2)
          && Arrays.stream(senders).allMatch(id -> 10L * wrong[id] >= 9L * all[id])) {
        return new Guard.Sender(
            labels.column, Arrays.stream(senders).mapToObj(labels.names::get).toList());
      }
    }
    return null;
  }

  /** Only such a column's values may be shown: any other can hold secrets. */
  private boolean isNamed(TraceColumn column) {
    TraceColumns named = evidence.trace.columns();
    return column.equals(named.partition()) || column.equals(named.key());
  }

  private String describe(Group group, int sign) {
    Extent sizes = group.sizes;
    boolean one = sizes.count == 1;
    String other =
        byArrival
            ? (one ? "its" : "their") + " arrival"
            : "the rows around " + (one ? "it" : "them");
    String error =
        Durations.range(sizes.least, sizes.greatest)
            + (sign > 0 ? " ahead of " : " behind ")
            + other;
    return one
        ? "The time on line %s, %s, is %s."
            .formatted(sizes.firstLine, Text.instant(group.times.least), error)
        : "The times of %s are %s; the first is on line %s."
            .formatted(Text.count(sizes.count, "record"), error, sizes.firstLine);
  }

  private String describe(Guard.Sender sender) {
    TraceColumn column = sender.column();
    if (isNamed(column)) {
      return " They are the " + sender.describe() + ".";
    }
    int count = sender.values().size();
    String values = count == 1 ? "one value" : "one of " + count + " values";
    String option = Evidence.option("--partition-column", column);
    return " They all have %s of column %s, which %s shows."
        .formatted(values, Text.quoteWhole(column.name()), option);
  }

  private static String remedy(Group group, int sign, @Nullable Guard guard) {
    if (guard == null) {
      return " Check the zone of both columns (--zone), that they are not swapped, and both clocks.";
    }
    boolean zone =
        Spread.isZoneOffset(group.sizes.least) && Spread.isZoneOffset(group.sizes.greatest);
    return (sign > 0
            ? " A time in the future carries the watermark with it and makes sound records late."
            : " A time so far back is late under any useful bound.")
        + (zone ? " Mend the sender's time zone" : " Mend the sender's clock")
        + ", or set aside "
        + (guard instanceof Guard.Sender ? "these records" : guard.describe())
        + ".";
  }
}
