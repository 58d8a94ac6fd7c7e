package io.tidemark.jmh.run;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Which heats each round has. After the least rounds it adds more while there is time. It never
 * looks at a score: a run that stopped once its intervals looked narrow would state them too
 * narrow.
 *
 * @param budget the time within which further rounds must end
 * @param headline the heats that are in every further round; the others are in every second one
 */
record Schedule(
    List<Heat> heats, int leastRounds, int mostRounds, Duration budget, Predicate<Heat> headline) {

  static Schedule of(BenchRequest request, List<PlannedCell> cells) {
    Profile profile = request.profile();
    return new Schedule(
        Heat.of(cells),
        request.forks(),
        Math.max(request.forks(), request.moreForks() ? profile.mostForks() : 0),
        profile.budget(),
        heat -> Lineup.isHeadline(request, heat.first()));
  }

  /** Returns the heats that follow these rounds, or none if the run is complete. */
  List<Heat> after(int rounds, double seconds) {
    if (rounds < leastRounds) {
      return heats;
    }
    List<Heat> next = rounds < mostRounds ? heatsOf(rounds) : List.of();
    double expected = seconds / forksIn(rounds) * next.size();
    return seconds + expected <= budget.toSeconds() ? next : List.of();
  }

  /** Returns how many forks this many rounds have. */
  int forksIn(int rounds) {
    return IntStream.range(0, rounds).map(round -> heatsOf(round).size()).sum();
  }

  /** Returns the seconds that the run still needs at this pace. */
  double secondsLeft(int forksDone, double secondsSpent, double secondsAFork) {
    double least = (forksIn(leastRounds) - forksDone) * secondsAFork;
    double most = (forksIn(mostRounds) - forksDone) * secondsAFork;
    return Math.max(0, Math.max(least, Math.min(most, budget.toSeconds() - secondsSpent)));
  }

  private List<Heat> heatsOf(int round) {
    boolean all = round < leastRounds || (round - leastRounds) % 2 == 1;
    return all || heats.stream().noneMatch(headline)
        ? heats
        : heats.stream().filter(headline).toList();
  }
}
