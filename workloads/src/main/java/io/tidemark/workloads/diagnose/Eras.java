package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds times that lie a year or more from the rest of the trace, as 1970 and 2038 do. */
final class Eras implements CauseFinder {
  /** A slot is 50 days, and the slots reach 550 years to either side of 1970. */
  private static final int SLOT_BITS = 32;

  private static final int SLOTS_A_SIDE = 4096;
  private static final long APART = 300 * Spread.DAY;
  private static final int FEW = 3;
  private static final int SHORT_RUN = 20;

  /** Where unset clocks start: Unix, GPS and DOS, and many clock chips. */
  private static final List<Long> BOOTS = Stream.of(1970, 1980, 2000).map(Eras::startOf).toList();

  private static final long UNSET_BEFORE = startOf(1902);
  private static final long OVERFLOWING_FROM = startOf(2037);

  /** Times with no long gap between them. */
  private static final class Era {
    final Extent times = new Extent();

    /** How often the trace came to it from afar. */
    long visits;

    boolean isImplausible() {
      return times.least >= OVERFLOWING_FROM
          || times.greatest < UNSET_BEFORE
          || BOOTS.stream()
              .anyMatch(
                  boot -> times.least >= boot - Spread.DAY && times.least < boot + 60 * Spread.DAY);
    }

    /** A long block from another year is a backfill, or the stream went on after a pause. */
    boolean isSuspect() {
      return isImplausible()
          || times.count <= FEW
          || (visits > 1 && times.count < SHORT_RUN * visits);
    }
  }

  private final @Nullable Era[] slots = new Era[2 * SLOTS_A_SIDE];
  private long previous = NO_TIME;
  private long timed;

  @Override
  public void observe(Block block) {
    for (int i = 0; i < block.size; i++) {
      long time = block.times[i];
      if (time != NO_TIME) {
        int slot =
            (int) Math.max(0, Math.min((time >> SLOT_BITS) + SLOTS_A_SIDE, slots.length - 1));
        Era era = slots[slot];
        if (era == null) {
          era = new Era();
          slots[slot] = era;
        }
        era.times.add(time, block.lines[i]);
        if (previous == NO_TIME || Math.abs(time - previous) >= APART) {
          era.visits++;
        }
        previous = time;
        timed++;
      }
    }
  }

  @Override
  public void conclude(Evidence evidence) {
    List<Era> eras = merged();
    Era main =
        eras.stream()
            .max(
                Comparator.comparing(
                        (Era era) -> !era.isImplausible() && 10 * era.times.count >= timed)
                    .thenComparingLong(era -> era.times.count))
            .orElseThrow();
    long plausible =
        eras.stream().filter(era -> !era.isImplausible()).mapToLong(era -> era.times.count).sum();
    if (main.times.count < FEW
        || 2 * main.times.count < (main.isImplausible() ? timed : plausible)) {
      return;
    }
    int at = eras.indexOf(main);
    // Times that are ahead of their arrival are already accounted for.
    if (evidence.faults.stream()
        .noneMatch(fault -> fault.marks() != null && fault.greatest() >= APART)) {
      judge(eras.subList(at + 1, eras.size()), main.times, /* ahead= */ true, evidence);
    }
    judge(
        IntStream.range(0, at).mapToObj(i -> eras.get(at - 1 - i)).toList(),
        main.times,
        /* ahead= */ false,
        evidence);
  }

  /** Takes the eras on one side, the nearest first. Those beyond a suspect one are suspect too. */
  private static void judge(List<Era> side, Extent main, boolean ahead, Evidence evidence) {
    Extent sound = new Extent();
    sound.addAll(main);
    Extent wrong = new Extent();
    for (Era era : side) {
      boolean far = gap(era.times, sound) >= sound.greatest - sound.least;
      (wrong.count > 0 || (far && era.isSuspect()) ? wrong : sound).addAll(era.times);
    }
    if (wrong.count == 0) {
      return;
    }
    long gap = gap(wrong, sound);
    long halfway =
        ahead
            ? sound.greatest + Math.min(gap / 2, 20 * APART)
            : sound.least - Math.min(gap / 2, 20 * APART);
    long limit = halfway - Math.floorMod(halfway, Spread.DAY);
    evidence.add(
        new ClockFault(
            wrong.count,
            (ahead ? "far in the future" : "far in the past")
                + (wrong.count == 1
                    ? ""
                    : " (such as " + Words.instant(ahead ? wrong.least : wrong.greatest) + ")")
                + ", "
                + Words.span(gap)
                + (ahead ? " after" : " before")
                + " the rest",
            wrong.firstLine,
            wrong.count == 1 ? wrong.least : NO_TIME,
            ahead,
            gap,
            Math.max(wrong.greatest - sound.least, sound.greatest - wrong.least),
            ahead ? new Guard.After(limit) : new Guard.Before(limit),
            (partition, time, arrival, line) -> ahead ? time > limit : time < limit));
  }

  private List<Era> merged() {
    List<Era> eras = new ArrayList<>();
    for (Era slot : slots) {
      if (slot != null) {
        if (eras.isEmpty() || gap(slot.times, eras.get(eras.size() - 1).times) >= APART) {
          eras.add(new Era());
        }
        Era era = eras.get(eras.size() - 1);
        era.times.addAll(slot.times);
        era.visits += slot.visits;
      }
    }
    return eras;
  }

  private static long gap(Extent a, Extent b) {
    return Math.max(a.least - b.greatest, b.least - a.greatest);
  }

  private static long startOf(int year) {
    return Instant.parse(year + "-01-01T00:00:00Z").toEpochMilli();
  }
}
