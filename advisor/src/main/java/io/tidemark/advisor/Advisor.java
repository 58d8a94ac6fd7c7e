package io.tidemark.advisor;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.Guard;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.advisor.snippet.AdvisedJob;
import io.tidemark.advisor.snippet.Snippet;
import io.tidemark.advisor.snippet.Snippets;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Finds the least bound at which a job loses at most a share of a trace. A record is <i>lost</i> if
 * it misses any of its windows or, in a job without windows, is late. Safe for any number of
 * threads.
 *
 * <pre>{@code
 * Job job = Job.of(Engine.FLINK, FixedWindows.tumbling(60_000));
 * Advice advice = Advisor.advise(trace, job, new BigDecimal("0.01"));
 * }</pre>
 */
public final class Advisor {
  /** Wrong clocks, or missing ticks, decide the bound if they change it by this factor. */
  private static final double DECISIVE = 1.25;

  private Advisor() {}

  /**
   * Returns the answer of the {@code advise} command. Where the job as given is no use, it advises
   * another: one that sets wrong clocks aside, or has an idle timeout.
   *
   * @param job its bound, minAdvance and future guard are not looked at
   * @param maxLost the share of all records that may be lost, from 0 to 1
   * @param alsoTried further bounds in milliseconds, such as the one in use today
   * @throws IllegalArgumentException if the share is out of range, or no record has a time
   */
  public static Advice advise(Trace trace, Job job, BigDecimal maxLost, long... alsoTried) {
    Target target = new Target(maxLost);
    if (trace.untimed() == trace.size()) {
      throw new IllegalArgumentException("no record has an event time; check --time-column");
    }
    Job given = job.withConfig(job.config().withMinAdvance(Duration.ZERO).withoutMaxFutureSkew());
    Diagnosis diagnosis =
        Diagnosis.of(trace, maxLost).given(given.windows() == null ? List.of() : List.of(given));
    try (SpillFile file = new SpillFile()) {
      BoundSearch all = new BoundSearch(trace, target, alsoTried, file);
      WrongClocks wrong = diagnosis.wrongClocks();
      BoundSearch sound = new BoundSearch(wrong.setAsideIn(trace), target, alsoTried, file);
      boolean setsAside =
          wrong.count() > 0
              && wrong.count() < trace.size() - trace.untimed()
              && decide(all, sound, given, trace.hasArrivals());

      BoundSearch search = setsAside ? sound : all;
      Setting first = search.inFull(given);
      Optional<Job> better = better(search, first);
      Setting answer = better.map(search::inFull).orElse(first);
      // What the records that are set aside did to the windows is no cause of its own.
      List<Outcome> outcomes = (setsAside ? answer : first).outcome().stream().toList();
      Optional<WrongClocks> setAside = Optional.of(wrong).filter(some -> setsAside);
      return new Advice(
          target,
          answer,
          setsAside ? Optional.of(all.briefly(given)) : better.map(other -> first),
          setAside,
          all.disorders().lostAt(0),
          all.disorders().max(),
          search.curve(),
          diagnosis.after(outcomes),
          snippets(trace, answer, setAside));
    }
  }

  /**
   * Whether the wrong clocks decide the bound. They also do if their times stop the clock: no tick
   * then comes to show the loss, and any bound seems to do.
   */
  private static boolean decide(BoundSearch all, BoundSearch sound, Job job, boolean hasArrivals) {
    return raises(all.leastBound(job), sound.leastBound(job))
        || (!hasArrivals && all.briefly(job).clockStands() && !sound.briefly(job).clockStands());
  }

  /** The job without ticks if the clock stands, or with an idle timeout if a silence stalls it. */
  private static Optional<Job> better(BoundSearch search, Setting setting) {
    Job job = setting.job();
    if (setting.clockStands() && job.emitIntervalMillis() > 0) {
      Job tickless = job.withEmitIntervalMillis(0);
      if (raises(search.leastBound(tickless), job.boundMillis())) {
        return Optional.of(tickless);
      }
    }
    // A job that waits for a partition which has stopped loses nothing, and gives no results.
    return setting.idleTimeouts().stream()
        .filter(idle -> idle.best() && job.idleTimeoutMillis() == 0)
        .filter(best -> best.closesMoreThan(setting.idleTimeouts().get(0)))
        .map(best -> job.withIdleTimeoutMillis(best.idleTimeoutMillis()))
        .findFirst();
  }

  private static boolean raises(long bound, long other) {
    return (double) bound > DECISIVE * (double) other;
  }

  private static List<Snippet> snippets(
      Trace trace, Setting answer, Optional<WrongClocks> setAside) {
    List<Guard> guards = setAside.map(WrongClocks::guards).orElse(List.of());
    return answer.isWithinShare()
        ? Snippets.of(new AdvisedJob(answer.job(), trace.columns(), trace.partitionNames(), guards))
        : List.of();
  }
}
