package io.tidemark.workloads.advise;

import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.Obstacle;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.RecordListener;
import io.tidemark.workloads.replay.ResultDelay;
import io.tidemark.workloads.replay.StoredTrace;
import io.tidemark.workloads.window.FixedWindows;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Finds the least bound at which a job's windows lose at most a share of a trace.
 *
 * <p>The bound is exact, and takes one run through the trace: each record has a least bound that
 * keeps it, and the answer is a quantile of those. They are logged to a temporary file, which
 * {@link #close} removes. An instance belongs to one thread.
 */
public final class EngineAdvisor implements Closeable {
  private final StoredTrace trace;
  private final EngineSettings job;
  private final Target target;
  private final Losses losses;
  private final long least;

  /**
   * Runs through the trace, which must be complete, and stay open while this is in use.
   *
   * @param maxLost the share of all records that may miss a window, from 0 to 1
   * @throws IllegalArgumentException if it is outside that range, or the job has no windows
   */
  public EngineAdvisor(StoredTrace trace, EngineSettings job, BigDecimal maxLost)
      throws IOException {
    if (job.windows() == null) {
      throw new IllegalArgumentException("the job has no windows, and so loses nothing");
    }
    this.trace = trace;
    this.job = job;
    target = new Target(maxLost);
    losses = Losses.of(trace, job, /* exact= */ true);
    least = losses.needs.leastBound(target);
  }

  /** Returns the least bound in milliseconds, if there is one. */
  public OptionalLong leastBound() {
    return losses.reaches(least) ? OptionalLong.of(least) : OptionalLong.empty();
  }

  /** Runs the job at the advised bound, and tries nothing else. */
  public EngineAdvice adviseBriefly(RecordListener dropped) throws IOException {
    long bound = leastBound().orElse(losses.greatestBound());
    Optional<EngineOutcome> outcome = trace.run(job, bound, dropped);
    Choice advised = new Choice(bound, losses.lostAt(bound), outcome.flatMap(ResultDelay::of));
    return new EngineAdvice(
        job,
        target.allowedOf(losses.needs.records()),
        advised,
        obstacle(outcome),
        outcome,
        Trust.of(losses.needs, target),
        job.windows() instanceof FixedWindows fixed
            ? losses.span() / fixed.slideMillis()
            : Long.MAX_VALUE,
        List.of(advised),
        List.of(),
        /* sampled= */ false);
  }

  /**
   * Runs the job at the advised bound, at some around it, and with other idle timeouts.
   *
   * @param dropped hears of each record that is in no window's result at the advised bound
   * @param alsoTried further bounds in milliseconds, such as the one in use today
   */
  public EngineAdvice advise(RecordListener dropped, long... alsoTried) throws IOException {
    EngineAdvice brief = adviseBriefly(dropped);
    long bound = brief.advised().maxLatenessMillis();
    long[] ladder =
        Ladders.join(
            Arrays.stream(alsoTried).filter(losses::reaches),
            Ladders.around(losses.greatestBound(), bound));
    long[] lost = losses.needs.lostAt(0, ladder);
    List<Choice> bounds = new ArrayList<>();
    for (int i = 0; i < ladder.length; i++) {
      bounds.add(
          ladder[i] == bound
              ? brief.advised()
              : new Choice(ladder[i], lost[i], trace.delay(job, ladder[i])));
    }
    return new EngineAdvice(
        job,
        brief.allowedLost(),
        brief.advised(),
        brief.obstacle(),
        brief.outcome(),
        brief.trust(),
        brief.windowsSpanned(),
        bounds,
        new IdleSearch(trace, job, target, bound).weigh(losses),
        trace.isSampled());
  }

  private Optional<Obstacle> obstacle(Optional<EngineOutcome> outcome) {
    if (least == Need.NEVER) {
      return Optional.of(Obstacle.BEFORE_THE_EPOCH);
    }
    if (leastBound().isEmpty() || outcome.isEmpty()) {
      return Optional.of(Obstacle.TOO_MANY_SESSIONS);
    }
    boolean noneClosed = outcome.get().windows().filter(w -> w.closed() == 0).isPresent();
    // A lesser bound loses a record, so some window has closed under it.
    return noneClosed && least > 0 ? Optional.of(Obstacle.NO_WINDOW_CLOSES) : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    losses.close();
  }
}
