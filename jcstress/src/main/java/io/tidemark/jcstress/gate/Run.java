package io.tidemark.jcstress.gate;

import io.tidemark.jcstress.gate.Summary.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** One run of the gate: passes only if every expected check ran and passed. */
record Run(Mode mode, List<Check> expected, int cores, Sampler sampler, InstantSource clock) {
  static final int MOST_ROUNDS = 3;

  /** Runs one round of checks. */
  interface Sampler {
    List<Fork> sample(Mode mode, List<Check> checks) throws IOException;
  }

  /** Runs the checks in whose name {@code filter} is found. The others count as missing. */
  Summary execute(Pattern filter) {
    List<Check> selected = expected.stream().filter(c -> filter.matcher(c.name()).find()).toList();
    if (selected.isEmpty()) {
      return failure("No test matches the filter '" + filter + "', so nothing was checked.");
    }
    if (cores < 2) {
      String why = "Could not check: a race needs two cores, and this JVM has one.";
      return Summary.of(mode, cores, Status.UNCHECKED, List.of(why), List.of());
    }
    List<Ruling> rulings;
    try {
      rulings = judge(expected, sampleUntilConclusive(selected));
    } catch (IOException | RuntimeException e) {
      return failure("JCStress could not be run: " + e);
    }
    List<String> problems = rulings.stream().map(Ruling::problem).filter(Objects::nonNull).toList();
    return Summary.of(
        mode, cores, problems.isEmpty() ? Status.PASSED : Status.FAILED, problems, rulings);
  }

  /*
   * On a busy machine the actors seldom run at the same moment. A further round then adds samples,
   * and no earlier one is forgotten. It repeats every check: a control vouches for the real class
   * only if both had the same chance to fail.
   */
  private List<Fork> sampleUntilConclusive(List<Check> checks) throws IOException {
    Instant start = clock.instant();
    List<Fork> forks = new ArrayList<>();
    for (int round = 1; ; round++) {
      forks.addAll(sampler.sample(mode, checks));
      List<Ruling> open = judge(checks, forks).stream().filter(f -> !f.passed()).toList();
      Duration spent = Duration.between(start, clock.instant());
      boolean curable = !open.isEmpty() && open.stream().allMatch(Ruling::inconclusive);
      boolean timeLeft = spent.plus(spent.dividedBy(round)).compareTo(mode.budget) <= 0;
      if (!curable || !timeLeft || round == MOST_ROUNDS) {
        return forks;
      }
      System.err.println("Sampling again, because " + open.get(0).problem());
    }
  }

  private List<Ruling> judge(List<Check> checks, List<Fork> forks) {
    return checks.stream().map(check -> Ruling.of(check, mode, forks)).toList();
  }

  private Summary failure(String problem) {
    return Summary.of(mode, cores, Status.FAILED, List.of(problem), judge(expected, List.of()));
  }
}
