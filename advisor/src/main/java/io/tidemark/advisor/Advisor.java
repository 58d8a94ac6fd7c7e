package io.tidemark.advisor;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.Guard;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.advisor.snippet.AdvisedJob;
import io.tidemark.advisor.snippet.Snippets;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.CatchUp;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the least bound at which a job loses at most a share of a trace, or says why the trace
 * supports none. A record is <i>lost</i> if it misses any of its windows or, in a job without
 * windows, is behind the watermark. Safe for any number of threads.
 *
 * <pre>{@code
 * Job job = Job.of(Engine.FLINK, FixedWindows.tumbling(60_000));
 * Advice advice = Advisor.advise(trace, job, new BigDecimal("0.01"));
 * }</pre>
 */
public final class Advisor {
  /** Wrong clocks decide the bound if they change it by this factor. */
  private static final double DECISIVE = 1.25;

  private final Trace trace;
  private final Target target;
  private final Diagnosis diagnosis;
  private final Obstacles obstacles;
  private final BoundSearch all;
  private final Optional<WrongClocks> setAside;
  private final BoundSearch search;

  private Advisor(Trace trace, Job job, Target target, long[] alsoTried, SpillFile file) {
    this.trace = trace;
    this.target = target;
    diagnosis = Diagnosis.of(trace, target.share()).given(job.drops() ? List.of(job) : List.of());
    obstacles = new Obstacles(trace, diagnosis, target);
    WrongClocks wrong = diagnosis.wrongClocks();
    long shortest = diagnosis.hidesOrder() ? Obstacles.BEYOND_A_STALL_MILLIS : 0;
    all = new BoundSearch(trace, 0, target, alsoTried, shortest, file);
    BoundSearch sound =
        new BoundSearch(wrong.setAsideIn(trace), wrong.count(), target, alsoTried, shortest, file);
    boolean decisive =
        wrong.count() > 0
            && (double) all.leastBound(job) > DECISIVE * (double) sound.leastBound(job);
    setAside = Optional.of(wrong).filter(some -> decisive);
    search = decisive ? sound : all;
  }

  /**
   * Returns the answer of the {@code advise} command, which holds live and while catching up. Where
   * the job as given is no use, it advises another: one that sets wrong clocks aside, or has an
   * idle timeout. In Flink, idleness is Tidemark's.
   *
   * @param job its bound, minAdvance and future guard are not looked at
   * @param maxLost the share of the timed records that may be lost, from 0 to 1
   * @param alsoTried further bounds in milliseconds, such as the one in use today
   * @throws IllegalArgumentException if the share is out of range, or no record has a time
   */
  public static Advice advise(Trace trace, Job job, BigDecimal maxLost, long... alsoTried) {
    Target target = new Target(maxLost);
    if (trace.timed() == 0) {
      throw new IllegalArgumentException("no record has an event time; check --time-column");
    }
    Job given =
        Prediction.fit(
            job.withConfig(job.config().withMinAdvance(Duration.ZERO).withoutMaxFutureSkew()),
            trace);
    if (given.engine() == Engine.FLINK) {
      // The snippet gives no task an empty share.
      int tasks =
          Math.min(given.deployment().sourceTasks(), Collections.min(trace.partitionsOfInputs()));
      given = given.withMerge(Deployment.Merge.BACKLOG_AWARE).withSourceTasks(tasks);
    }
    try (SpillFile file = new SpillFile()) {
      return new Advisor(trace, given, target, alsoTried, file).advise(given);
    }
  }

  private Advice advise(Job given) {
    Optional<Obstacle> obstacle =
        obstacles
            .inTheTrace(setAside.map(WrongClocks::count).orElse(0L))
            .or(() -> Obstacles.unknownOrder(diagnosis, given));
    if (obstacle.isPresent()) {
      return none(obstacle, diagnosis);
    }
    Setting first = search.inFull(given);
    // A job that waits for a partition which has stopped loses nothing, and gives no results.
    boolean waits = given.idleTimeoutMillis() == 0 && search.endsInSilence(given);
    Optional<Job> idling =
        first.idleTimeouts().stream()
            .filter(
                idle -> waits && idle.best() && idle.closesMoreThan(first.idleTimeouts().get(0)))
            .map(best -> given.withIdleTimeoutMillis(best.idleTimeoutMillis()))
            .findFirst();
    Setting answer = idling.map(search::inFull).orElse(first);
    Job job = answer.job();
    Optional<Outcome> live = answer.prediction().map(Prediction::live);
    obstacle = Obstacles.unknownOrder(diagnosis, job).or(() -> obstacles.at(answer));
    if (obstacle.isPresent()) {
      return none(obstacle, diagnosis.after(live.stream().toList()));
    }
    Job sql = job.withMerge(Deployment.Merge.ENGINE);
    Optional<CatchUp> inSql =
        live.filter(any -> CatchUp.idlesInABacklog(sql))
            .map(run -> CatchUp.of(search.records, sql, run));
    List<Guard> guards = setAside.map(WrongClocks::guards).orElse(List.of());
    return new Advice(
        target,
        Optional.of(answer),
        obstacles.onRestart(answer),
        setAside.isPresent() ? Optional.of(all.briefly(given)) : idling.map(other -> first),
        setAside,
        inSql,
        all.disorders().lostAt(0),
        all.disorders().max(),
        search.curve(),
        diagnosis,
        Snippets.of(
            new AdvisedJob(
                job, trace.columns(), trace.partitionNames(), trace.partitionsOfInputs(), guards)));
  }

  private Advice none(Optional<Obstacle> obstacle, Diagnosis causes) {
    return new Advice(
        target,
        Optional.empty(),
        obstacle,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        all.disorders().lostAt(0),
        all.disorders().max(),
        List.of(),
        causes,
        List.of());
  }
}
