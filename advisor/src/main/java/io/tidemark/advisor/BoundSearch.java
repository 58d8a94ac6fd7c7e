package io.tidemark.advisor;

import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.Setting.Obstacle;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.TooManySessions;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.Losses;
import io.tidemark.simulator.loss.NeedLog;
import io.tidemark.simulator.loss.RoundBounds;
import io.tidemark.simulator.loss.Target;
import io.tidemark.simulator.window.FixedWindows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds a job's least bound on some records, and tries others beside it. The bound is exact, and
 * takes one replay: it is a quantile of the records' needs.
 */
final class BoundSearch {
  private static final long SHORTEST_SILENCE_MILLIS = 10_000;
  private static final long SHORTEST_TIMEOUT_MILLIS = 1_000;
  private static final int MOST_TIMEOUTS = 4;

  private final Records records;
  private final Target target;
  private final long[] alsoTried;
  private final SpillFile file;
  private final Map<Job, Losses> replayed = new HashMap<>();

  BoundSearch(Records records, Target target, long[] alsoTried, SpillFile file) {
    this.records = records;
    this.target = target;
    this.alsoTried = alsoTried;
    this.file = file;
  }

  /** How far each record lies behind the greatest time in its partition. */
  NeedLog disorders() {
    return losses(Job.of(Engine.TIDEMARK, null)).needs();
  }

  List<Bound> curve() {
    return disorders().curve(leastBound(disorders()));
  }

  /** {@code Long.MAX_VALUE} if there is none. */
  long leastBound(Job job) {
    long least = leastBound(losses(job).needs());
    return losses(job).reaches(least) ? least : Long.MAX_VALUE;
  }

  /** Runs the job at its least bound, and tries nothing else. */
  Setting briefly(Job job) {
    return setting(job, /* inFull= */ false);
  }

  /** Runs it at some bounds around that too, and with other idle timeouts. */
  Setting inFull(Job job) {
    return setting(job, /* inFull= */ true);
  }

  private Setting setting(Job asked, boolean inFull) {
    Losses losses = losses(asked);
    long least = leastBound(losses.needs());
    Job job = asked.withBoundMillis(losses.reaches(least) ? least : losses.greatestBound());
    Optional<Outcome> outcome = run(job, key -> true);
    Choice advised =
        new Choice(
            job.boundMillis(), losses.lostAt(job.boundMillis()), outcome.flatMap(ResultDelay::of));
    KeySample keys = inFull && job.windows() != null ? KeySample.of(records) : KeySample.ALL;
    return new Setting(
        job,
        advised.lost(),
        disorders().lostAt(job.boundMillis()),
        job.windows() == null ? Optional.empty() : obstacle(least, losses, outcome),
        outcome,
        Trust.of(losses.needs(), target),
        job.windows() instanceof FixedWindows fixed
            ? losses.span() / fixed.slideMillis()
            : Long.MAX_VALUE,
        inFull ? around(job, advised, keys) : List.of(advised),
        inFull ? idleTimeouts(job, keys) : List.of(),
        !keys.equals(KeySample.ALL));
  }

  private static Optional<Obstacle> obstacle(long least, Losses losses, Optional<Outcome> outcome) {
    if (least == NeedLog.NEVER) {
      return Optional.of(Obstacle.BEFORE_THE_EPOCH);
    }
    if (!losses.reaches(least) || outcome.isEmpty()) {
      return Optional.of(Obstacle.TOO_MANY_SESSIONS);
    }
    boolean noneClosed = outcome.get().windows().filter(w -> w.closed() == 0).isPresent();
    // A lesser bound loses a record, so some window has closed under it.
    return noneClosed && least > 0 ? Optional.of(Obstacle.NO_WINDOW_CLOSES) : Optional.empty();
  }

  private List<Choice> around(Job job, Choice advised, KeySample keys) {
    Losses losses = losses(job);
    // Only a delay takes a replay, so without windows the whole range can be shown.
    long[] round =
        job.windows() == null
            ? RoundBounds.join(
                LongStream.of(RoundBounds.coarse(losses.needs().max())), job.boundMillis())
            : RoundBounds.around(losses.greatestBound(), job.boundMillis());
    long[] bounds = RoundBounds.join(Arrays.stream(alsoTried).filter(losses::reaches), round);
    long[] lost = losses.needs().lostAt(0, bounds);
    return IntStream.range(0, bounds.length)
        .mapToObj(
            i ->
                bounds[i] == job.boundMillis()
                    ? advised
                    : new Choice(bounds[i], lost[i], delay(job, bounds[i], keys)))
        .toList();
  }

  /** Weighs timeouts that are shorter than the longest silence, each at its own least bound. */
  private List<IdleChoice> idleTimeouts(Job job, KeySample keys) {
    long silence = losses(job).longestSilence();
    if (job.windows() == null
        || !job.engine().has(Feature.IDLE_TIMEOUT)
        || silence < SHORTEST_SILENCE_MILLIS) {
      return List.of();
    }
    List<IdleChoice> tried = new ArrayList<>();
    int best = 0;
    for (long timeout : timeouts(job, silence)) {
      Job other = job.withIdleTimeoutMillis(timeout);
      Losses losses =
          other.equals(job) || keys.equals(KeySample.ALL)
              ? losses(other)
              : Losses.of(records, other, keys, file);
      long bound = leastBound(losses.needs());
      Optional<Choice> meeting =
          losses.reaches(bound)
              ? Optional.of(new Choice(bound, losses.lostAt(bound), delay(other, bound, keys)))
              : Optional.empty();
      tried.add(new IdleChoice(timeout, losses.lostAt(job.boundMillis()), meeting, false));
      best = tried.get(tried.size() - 1).gainsOn(tried.get(best)) ? tried.size() - 1 : best;
    }
    IdleChoice won = tried.get(best);
    tried.set(
        best, new IdleChoice(won.idleTimeoutMillis(), won.lostAtAdvised(), won.meeting(), true));
    return List.copyOf(tried);
  }

  /** None, and then from the longest to the shortest. */
  private static long[] timeouts(Job job, long silence) {
    long[] round =
        RoundBounds.round().filter(t -> t >= SHORTEST_TIMEOUT_MILLIS && t <= silence / 2).toArray();
    int count = Math.min(MOST_TIMEOUTS, round.length);
    // The shortest is left out where there is a choice: it fires at any hiccup.
    LongStream spread =
        IntStream.rangeClosed(1, count).mapToLong(i -> round[i * round.length / count - 1]);
    long[] rising = RoundBounds.join(spread, job.idleTimeoutMillis(), 0);
    return IntStream.range(0, rising.length)
        .mapToLong(i -> rising[(rising.length - i) % rising.length])
        .toArray();
  }

  private Optional<ResultDelay> delay(Job job, long bound, KeySample keys) {
    return run(job.withBoundMillis(bound), keys).flatMap(ResultDelay::of);
  }

  private Optional<Outcome> run(Job job, LongPredicate keys) {
    try {
      return job.windows() == null
          ? Optional.empty()
          : Optional.of(Simulation.run(records, job, keys));
    } catch (TooManySessions e) {
      return Optional.empty();
    }
  }

  private Losses losses(Job job) {
    Job anyBound = job.withConfig(job.config().withMinAdvance(Duration.ZERO)).withBoundMillis(0);
    return replayed.computeIfAbsent(
        anyBound, same -> Losses.of(records, same, KeySample.ALL, file));
  }

  private long leastBound(NeedLog needs) {
    return needs.leastBound(target.allowedOf(needs.records()));
  }
}
