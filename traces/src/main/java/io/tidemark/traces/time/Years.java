package io.tidemark.traces.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a year to dates that have none, from the date before. Only the distances between times
 * matter, so the first year is fixed, and a year has a 29 February only if a record shows one.
 *
 * <p>A date's <i>slot</i> is its place in a row of years that all have 366 days. Its day is its
 * slot less the leap days before it that were not met.
 */
public final class Years {
  private static final int LEAP_YEAR = 2000;
  private static final int SLOTS = 366;
  private static final int LEAP_DAY = 59;
  private static final int HALF_YEAR = SLOTS / 2;
  private static final int MONTH = 31;
  private static final Instant ZONE_RULES_OF = Instant.parse("2025-01-01T00:00:00Z");

  private final NavigableSet<Long> leapDays = new TreeSet<>();
  private int firstYear = LEAP_YEAR + 1;
  private boolean known;
  private boolean rehearsing;
  private @Nullable Course course;

  /** What the dates so far have left behind. */
  private record Course(long last, long least, long greatest, int shift, @Nullable String doubt) {}

  /** Takes the real years from a time that has one and lies near the first record. */
  public void startNear(long millis) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(millis, 86_400_000));
    known = true;
    firstYear = date.getYear() - 1;
    leapDays.clear();
    for (long year = 0; year < 100; year++) {
      if (Year.isLeap(firstYear + year)) {
        leapDays.add(year * SLOTS + LEAP_DAY);
      }
    }
    long slot = (long) SLOTS + slotInYear(date.getMonthValue(), date.getDayOfMonth());
    course = new Course(slot, slot, slot, 0, null);
  }

  /** Reads ahead and forgets it, but for a 29 February at the start, which decides the year. */
  public <T> T rehearse(Supplier<T> reading) {
    Course before = course;
    NavigableSet<Long> leapDaysBefore = new TreeSet<>(leapDays);
    rehearsing = true;
    T result = reading.get();
    rehearsing = false;
    course = before;
    if (before != null) {
      leapDays.retainAll(leapDaysBefore);
    } else if (!leapDays.isEmpty()) {
      firstYear = LEAP_YEAR - (int) Math.floorDiv(leapDays.first(), SLOTS);
    }
    return result;
  }

  long epochDay(int month, int day) throws BadValue {
    int inYear = slotInYear(month, day);
    Course before = course == null ? new Course(inYear, inYear, inYear, 0, null) : course;
    int step = inYear - Math.floorMod(before.last, SLOTS);
    // A log may pause for months, but its records are seldom a month late.
    step += step < -HALF_YEAR ? SLOTS : step > SLOTS - MONTH ? -SLOTS : 0;
    long slot = before.last + step;
    int shift = before.shift;
    if (inYear == LEAP_DAY && !leapDays.contains(slot)) {
      if (before.least < slot && slot < before.greatest && !rehearsing) {
        throw BadValue.ambiguous(
            "has no year, and comes after times that went from 28 February straight to March;"
                + " write the year before each date");
      }
      leapDays.add(slot);
      shift -= slot < before.least ? 1 : 0; // The days handed out so far must stay as they are.
    }
    String doubt = before.doubt;
    if (doubt == null && (step < -MONTH || step > HALF_YEAR / 2)) {
      doubt =
          "The times have no year, and %s was taken to be %d days %s the date before it. If that"
                  .formatted(
                      new TextDate(TextDate.NO_YEAR, month, day),
                      Math.abs(step),
                      step < 0 ? "earlier than" : "later than")
              + " is wrong, cut the file there and read each piece on its own.";
    }
    course =
        new Course(
            slot, Math.min(before.least, slot), Math.max(before.greatest, slot), shift, doubt);
    long februaries = Math.floorDiv(slot, SLOTS) + (inYear > LEAP_DAY ? 1 : 0);
    long start = LocalDate.of(firstYear, 1, 1).toEpochDay() + shift;
    return start + slot - februaries + leapDays.headSet(slot).size();
  }

  private static int slotInYear(int month, int day) {
    return LocalDate.of(LEAP_YEAR, month, day).getDayOfYear() - 1;
  }

  /** The days on which the clocks change differ by year, so a made-up year must have none. */
  ZoneId steady(ZoneId zone) {
    return known ? zone : zone.getRules().getStandardOffset(ZONE_RULES_OF);
  }

  String describe(ZoneId zone) {
    if (known) {
      return "the year taken from the other time column";
    }
    return "no year, so the first is taken to be in "
        + firstYear
        + (zone instanceof ZoneOffset ? "" : " and the clocks never to change");
  }

  /** Tells of the first step between dates that was long enough to be in another year. */
  public Optional<String> warning() {
    return Optional.ofNullable(course).map(Course::doubt);
  }
}
