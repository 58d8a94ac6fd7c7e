package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.diagnose.Cause.Code;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds times that are far from those of the rows on both sides. A row that is behind may just be
 * late, so those count only if they agree on a time zone's hours, or on days.
 */
final class Strays implements CauseFinder {
  private static final int MOST_LISTED = 1 << 17;

  /** A trace that jumps all the time gets this many close looks, and then one in 256 records. */
  private static final long FREE_LOOKS = 1 << 18;

  private static final long BEYOND_LAG = 55 * Spread.MINUTE;

  private static final int FEW = 5;

  private record Stray(int partition, long time, long line, long offset) {}

  private final ByPartition<Neighbours> partitions = new ByPartition<>(Neighbours::new);
  private final List<Stray> strays = new ArrayList<>();
  private long looks;
  private long records;
  private boolean complete = true;

  @Override
  public void observe(Block block) {
    records = block.before + block.size;
    for (int i = 0; i < block.size && complete; i++) {
      if (block.times[i] != NO_TIME
          && partitions.get(block.partitions[i]).add(block.times[i], block.lines[i])) {
        look(block.partitions[i]);
      }
    }
  }

  private void look(int partition) {
    Neighbours neighbours = partitions.get(partition);
    if (neighbours.standsOut()) {
      long offset = neighbours.offset();
      if (offset != 0) {
        strays.add(new Stray(partition, neighbours.time(), neighbours.line(), offset));
      }
      complete &= ++looks < FREE_LOOKS + records / 256 && strays.size() < MOST_LISTED;
    }
    neighbours.moveOn();
  }

  @Override
  public void conclude(Evidence evidence) {
    for (int partition = 0; partition < partitions.size(); partition++) {
      while (complete && partitions.get(partition).hasMore()) {
        look(partition);
      }
    }
    Suspects known = new Suspects(evidence.faults);
    strays.removeIf(stray -> known.test(stray.partition, stray.time, NO_TIME, stray.line));
    if (strays.isEmpty() || evidence.has(Code.NEWEST_FIRST)) {
      return;
    }
    List<Stray> ahead = strays.stream().filter(stray -> stray.offset > 0).toList();
    List<Stray> behind = strays.stream().filter(stray -> stray.offset < 0).toList();
    // With arrival times, a row that is not ahead of its own merely came sooner than the others.
    if (!evidence.trace.hasArrivals()) {
      judge(ahead, ahead.size() >= behind.size(), evidence);
    }
    boolean mirrored =
        evidence.faults.stream()
            .anyMatch(
                fault ->
                    fault.ahead()
                        && fault.records() > records / 10
                        && fault.explains(-offsets(behind).median()));
    if (!mirrored && agreeOnAnError(behind)) {
      judge(behind, /* mayBeMany= */ true, evidence);
    }
  }

  private static boolean agreeOnAnError(List<Stray> behind) {
    Spread offsets = offsets(behind);
    boolean stuck =
        behind.size() > 2 && behind.stream().allMatch(stray -> stray.time == behind.get(0).time);
    return (stuck && offsets.median() <= -BEYOND_LAG)
        || (offsets.isSteady()
            && (Spread.isZoneOffset(offsets.median())
                || offsets.median() <= -Spread.DAY * 99 / 100));
  }

  private void judge(List<Stray> side, boolean mayBeMany, Evidence evidence) {
    RowSample sample = evidence.sample;
    RecordSet all = setOf(side);
    int[] rest =
        Arrays.stream(evidence.soundRows())
            .filter(row -> !all.test(0, sample.times[row], NO_TIME, sample.lines[row]))
            .toArray();
    Spread disorder = new Spread(Spread.disorder(sample, rest));
    // A few rows that are behind must stand clear of the whole tail of late ones.
    boolean fewBehind = side.size() < FEW && side.stream().allMatch(stray -> stray.offset < 0);
    long usual =
        fewBehind
            ? 10 * Math.min(disorder.percentile(100), Spread.DAY * 365)
            : disorder.percentile(90);
    List<Stray> clear = side.stream().filter(stray -> Math.abs(stray.offset) / 4 > usual).toList();
    if (!clear.isEmpty() && complete && clear.size() <= Math.max(2, records / 10)) {
      report(clear, /* all= */ true, evidence);
    } else if (mayBeMany && isOneSender(side, evidence)) {
      report(side, complete && clear.size() == side.size(), evidence);
    }
  }

  /** Where many rows stray, some go unseen, and a file that is sorted by key looks alike. */
  private boolean isOneSender(List<Stray> side, Evidence evidence) {
    Spread offsets = offsets(side);
    return side.size() > 2
        && (!complete || side.size() > records / 50)
        && offsets.isSteady()
        && Math.abs(offsets.median()) >= BEYOND_LAG
        && evidence.senderColumns().stream()
            .noneMatch(
                labels ->
                    labels.names.size() > 2 && labels.groups(labels.known(evidence.timedRows())));
  }

  private static void report(List<Stray> found, boolean all, Evidence evidence) {
    Spread sizes = new Spread(found.stream().mapToLong(stray -> Math.abs(stray.offset)).toArray());
    boolean ahead = found.get(0).offset > 0;
    Optional<ClockFault> same =
        evidence.faults.stream()
            .filter(
                fault ->
                    fault.guard() instanceof Guard.Sender
                        && fault.marks() == null
                        && fault.ahead() == ahead)
            .findFirst();
    if (same.isPresent() && !all) {
      return;
    }
    same.ifPresent(evidence.faults::remove);
    long limit = Spread.roundDown(sizes.percentile(0) / 2);
    boolean one = found.size() == 1;
    evidence.add(
        new ClockFault(
            found.size(),
            (ahead ? "far in the future, " : "")
                + Words.spans(sizes.percentile(0), sizes.percentile(100))
                + (ahead ? " ahead of" : " behind")
                + (one ? " the rows around it" : " the rows around them")
                + (all ? "" : ", and likely more"),
            found.stream().mapToLong(Stray::line).min().orElseThrow(),
            one ? found.get(0).time : NO_TIME,
            ahead,
            sizes.percentile(0),
            sizes.percentile(100),
            ahead ? new Guard.Ahead(Math.min(limit, Spread.HOUR)) : new Guard.Behind(limit),
            all ? setOf(found) : null));
  }

  private static Spread offsets(List<Stray> some) {
    return new Spread(some.stream().mapToLong(Stray::offset).toArray());
  }

  private static RecordSet setOf(List<Stray> some) {
    RecordSet set = new RecordSet();
    some.forEach(stray -> set.add(stray.time, stray.line));
    return set;
  }
}
