package io.tidemark.jmh.run;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Which groups each round has. After the least rounds it adds more while there is time. It never
 * looks at a score: a run that stopped once its intervals looked narrow would state them too
 * narrow.
 *
 * @param budget the time within which further rounds must end
 * @param headline the groups that are in every further round; the others are in every second one
 */
record Schedule(
    List<CellGroup> groups,
    int leastRounds,
    int mostRounds,
    Duration budget,
    Predicate<CellGroup> headline) {

  static Schedule of(BenchRequest request, List<PlannedCell> cells) {
    Profile profile = request.profile();
    return new Schedule(
        CellGroup.of(cells),
        request.forks(),
        Math.max(request.forks(), request.moreForks() ? profile.mostForks : 0),
        profile.budget,
        group -> CellPlan.isHeadline(request, group.first()));
  }

  /** Returns the groups that follow these rounds, or none if the run is complete. */
  List<CellGroup> after(int rounds, double seconds) {
    if (rounds < leastRounds) {
      return groups;
    }
    List<CellGroup> next = rounds < mostRounds ? groupsOf(rounds) : List.of();
    double expected = seconds / forksIn(rounds) * next.size();
    return seconds + expected <= budget.toSeconds() ? next : List.of();
  }

  /** Returns how many forks this many rounds have. */
  int forksIn(int rounds) {
    return IntStream.range(0, rounds).map(round -> groupsOf(round).size()).sum();
  }

  /** Returns the seconds that the run still needs at this pace. */
  double secondsLeft(int forksDone, double secondsSpent, double secondsAFork) {
    double least = (forksIn(leastRounds) - forksDone) * secondsAFork;
    double most = (forksIn(mostRounds) - forksDone) * secondsAFork;
    return Math.max(0, Math.max(least, Math.min(most, budget.toSeconds() - secondsSpent)));
  }

  private List<CellGroup> groupsOf(int round) {
    boolean all = round < leastRounds || (round - leastRounds) % 2 == 1;
    return all || groups.stream().noneMatch(headline)
        ? groups
        : groups.stream().filter(headline).toList();
  }

  /** Tells how far a run is, and how long it still has at the pace of this sitting. */
  static final class Progress {
    private static final long NANOS_BETWEEN_LINES = Duration.ofSeconds(10).toNanos();

    private final Schedule schedule;
    private final Consumer<String> log;
    private final LongSupplier nanoTime;
    private final int earlierForks;
    private final double earlierSeconds;
    private final long start;
    private int forks;
    private long lastLine;

    Progress(
        Schedule schedule,
        int earlierRounds,
        double earlierSeconds,
        Consumer<String> log,
        LongSupplier nanoTime) {
      this.schedule = schedule;
      this.log = log;
      this.nanoTime = nanoTime;
      this.earlierForks = schedule.forksIn(earlierRounds);
      this.earlierSeconds = earlierSeconds;
      this.start = nanoTime.getAsLong();
      this.lastLine = start;
    }

    /** Notes one more fork of this round, which counts from 1. */
    void forkDone(int round) {
      forks++;
      long now = nanoTime.getAsLong();
      if (now - lastLine < NANOS_BETWEEN_LINES) {
        return;
      }
      lastLine = now;
      double seconds = (now - start) / 1e9;
      double spent = earlierSeconds + seconds;
      long left = Math.round(schedule.secondsLeft(earlierForks + forks, spent, seconds / forks));

      log.accept(
          String.format(
              Locale.ROOT,
              "%3d%%  round %d, about %d min %02d s left",
              (int) (100 * spent / (spent + left)),
              round,
              left / 60,
              left % 60));
    }
  }
}
