package io.tidemark.advisor;

import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Parallel;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.TooManySessions;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.Losses;
import io.tidemark.simulator.loss.NeedLog;
import io.tidemark.simulator.loss.RoundBounds;
import io.tidemark.simulator.loss.Target;
import io.tidemark.simulator.window.FixedWindows;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds a job's least bound on some records, and tries others beside it. The bound is exact, and
 * takes one replay for each way of running the job: it is a quantile of the records' needs.
 */
final class BoundSearch {
  private static final long SHORTEST_SILENCE_MILLIS = 10_000;
  private static final long SHORTEST_TIMEOUT_MILLIS = 1_000;
  private static final int MOST_TIMEOUTS = 4;

  /** After each restart results wait this long for an empty partition, so more needs a reason. */
  private static final long USUAL_TIMEOUT_MILLIS = 60_000;

  @SuppressWarnings("UnnecessaryLambda") // One instance, so that a sample can be told from it.
  private static final LongPredicate ALL_KEYS = key -> true;

  private static final long SAMPLED_RECORDS = 500_000;
  private static final int FEWEST_KEYS = 64;

  final Records records;
  private final long setAside;
  private final Target target;
  private final long[] alsoTried;
  private final long shortestTimeout;
  private final SpillFile file;
  private final Map<Job, Losses> replayed = new HashMap<>();

  /** {@code setAside} more records are lost at any bound. */
  BoundSearch(
      Records records,
      long setAside,
      Target target,
      long[] alsoTried,
      long shortestTimeout,
      SpillFile file) {
    this.records = records;
    this.setAside = setAside;
    this.target = target;
    this.alsoTried = alsoTried;
    this.shortestTimeout = Math.max(SHORTEST_TIMEOUT_MILLIS, shortestTimeout);
    this.file = file;
  }

  /** How far each record lies behind the greatest time in its partition. */
  NeedLog disorders() {
    return losses(Job.of(Engine.TIDEMARK, null), ALL_KEYS).get(0).needs();
  }

  List<Bound> curve() {
    return disorders().curve(leastBound(disorders()));
  }

  /**
   * {@code Long.MAX_VALUE} if there is none. Even if the records that are set aside are too many,
   * it is that of the others.
   */
  long leastBound(Job job) {
    return leastBound(losses(job, ALL_KEYS));
  }

  /** Whether some partition has stopped, or never began. */
  boolean endsInSilence(Job job) {
    Losses heard = losses(job, ALL_KEYS).get(0);
    return heard.longestSilence() > heard.longestPause();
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
    List<Losses> all = losses(asked, ALL_KEYS);
    Losses deciding =
        Collections.max(all, Comparator.comparingLong(each -> leastBound(each.needs())));
    long least = leastBound(all);
    Job job = asked.withBoundMillis(least == NeedLog.NEVER ? deciding.greatestBound() : least);
    boolean known = least != NeedLog.NEVER || leastBound(deciding.needs()) == NeedLog.NEVER;
    Optional<Prediction> prediction =
        known ? attempt(job, () -> Prediction.of(records, job)) : Optional.empty();
    Optional<ResultDelay> delay = prediction.map(Prediction::live).flatMap(ResultDelay::of);
    Choice advised = new Choice(job.boundMillis(), lostAt(all, job.boundMillis()), delay);
    LongPredicate keys = inFull && job.windows() != null ? sampleOfKeys() : ALL_KEYS;
    return new Setting(
        job,
        advised.lost(),
        disorders().lostAt(job.boundMillis()),
        prediction,
        Trust.of(deciding.needs(), target),
        job.windows() instanceof FixedWindows fixed
            ? deciding.span() / fixed.slideMillis()
            : Long.MAX_VALUE,
        inFull ? around(job, advised, deciding, keys) : List.of(advised),
        inFull ? idleTimeouts(job, deciding, keys) : List.of(),
        !keys.equals(ALL_KEYS));
  }

  private List<Choice> around(Job job, Choice advised, Losses losses, LongPredicate keys) {
    // Only a delay takes a replay, so without windows the whole range can be shown.
    long[] round =
        job.windows() == null
            ? RoundBounds.coarse(losses.needs().max(), job.boundMillis())
            : RoundBounds.around(losses.greatestBound(), job.boundMillis());
    long[] bounds = RoundBounds.join(Arrays.stream(alsoTried).filter(losses::reaches), round);
    long[] lost = new long[bounds.length];
    for (Losses each : losses(job, ALL_KEYS)) {
      long[] own = each.needs().lostAt(0, bounds);
      Arrays.setAll(lost, i -> Math.max(lost[i], setAside + own[i]));
    }
    return Parallel.map(
        IntStream.range(0, bounds.length).boxed().toList(),
        i ->
            bounds[i] == job.boundMillis()
                ? advised
                : new Choice(bounds[i], lost[i], delay(job, bounds[i], keys)));
  }

  /** Weighs timeouts that are shorter than the longest silence, each at its own least bound. */
  private List<IdleChoice> idleTimeouts(Job job, Losses heard, LongPredicate keys) {
    long silence = heard.longestSilence();
    if (job.windows() == null
        || !job.engine().has(Feature.IDLE_TIMEOUT)
        || silence < SHORTEST_SILENCE_MILLIS) {
      return List.of();
    }
    List<IdleChoice> tried = new ArrayList<>();
    int best = 0;
    for (long timeout : timeouts(job, heard)) {
      Job other = job.withIdleTimeoutMillis(timeout);
      List<Losses> losses = losses(other, other.equals(job) ? ALL_KEYS : keys);
      long bound = leastBound(losses);
      Optional<Choice> meeting =
          bound == NeedLog.NEVER
              ? Optional.empty()
              : Optional.of(new Choice(bound, lostAt(losses, bound), delay(other, bound, keys)));
      tried.add(new IdleChoice(timeout, lostAt(losses, job.boundMillis()), meeting, false));
      best = tried.get(tried.size() - 1).gainsOn(tried.get(best)) ? tried.size() - 1 : best;
    }
    IdleChoice won = tried.get(best);
    tried.set(
        best, new IdleChoice(won.idleTimeoutMillis(), won.lostAtAdvised(), won.meeting(), true));
    return List.copyOf(tried);
  }

  /** None, and then from the longest to the shortest. */
  private long[] timeouts(Job job, Losses heard) {
    long longest =
        Math.min(
            heard.longestSilence() / 2, Math.max(USUAL_TIMEOUT_MILLIS, 3 * heard.longestPause()));
    long[] round =
        RoundBounds.round()
            .filter(t -> t == shortestTimeout || (t > shortestTimeout && t <= longest))
            .toArray();
    int count = Math.min(MOST_TIMEOUTS, round.length);
    // The shortest is left out where there is a choice: it fires at any hiccup.
    LongStream spread =
        IntStream.rangeClosed(1, count).mapToLong(i -> round[i * round.length / count - 1]);
    long[] rising = RoundBounds.join(spread, job.idleTimeoutMillis(), 0);
    return IntStream.range(0, rising.length)
        .mapToLong(i -> rising[(rising.length - i) % rising.length])
        .toArray();
  }

  private Optional<ResultDelay> delay(Job job, long bound, LongPredicate keys) {
    return job.windows() == null
        ? Optional.empty()
        : attempt(job, () -> Simulation.run(records, job.withBoundMillis(bound), keys))
            .flatMap(ResultDelay::of);
  }

  private static <T> Optional<T> attempt(Job job, Supplier<T> replay) {
    try {
      return job.drops() ? Optional.of(replay.get()) : Optional.empty();
    } catch (TooManySessions e) {
      return Optional.empty();
    }
  }

  /** One for each way of running the job that its bound must hold in. */
  private List<Losses> losses(Job job, LongPredicate keys) {
    Job anyBound = job.withConfig(job.config().withMinAdvance(Duration.ZERO)).withBoundMillis(0);
    boolean merges = job.drops() && job.engine().has(Feature.IDLE_TIMEOUT);
    List<Job> runs = new ArrayList<>();
    if (merges) {
      runs.add(anyBound.withIdleTimeoutMillis(0).withMerge(Deployment.Merge.APART));
    }
    // Without idleness a live job waits for its slowest partition, and loses no more than apart.
    if (!merges || job.idleTimeoutMillis() > 0) {
      runs.addAll(Prediction.deployments(anyBound, records.partitions()));
    }
    return runs.stream()
        .map(
            run ->
                keys.equals(ALL_KEYS) || replayed.containsKey(run)
                    ? replayed.computeIfAbsent(
                        run, same -> Losses.of(records, same, ALL_KEYS, file))
                    : Losses.of(records, run, keys, file))
        .toList();
  }

  private long lostAt(List<Losses> all, long bound) {
    return setAside + all.stream().mapToLong(each -> each.lostAt(bound)).max().orElseThrow();
  }

  private long leastBound(List<Losses> all) {
    long least = all.stream().mapToLong(each -> leastBound(each.needs())).max().orElseThrow();
    return all.stream().allMatch(each -> each.reaches(least)) ? least : NeedLog.NEVER;
  }

  private long leastBound(NeedLog needs) {
    long left = target.allowedOf(needs.records() + setAside) - setAside;
    return needs.leastBound(left < 0 ? target.allowedOf(needs.records()) : left);
  }

  /** Picks keys by their hash, so that a long trace's windows are quick to try. */
  private LongPredicate sampleOfKeys() {
    if (records.size() <= SAMPLED_RECORDS) {
      return ALL_KEYS;
    }
    LongAVLTreeSet leastRanks = new LongAVLTreeSet();
    long lastOfFewest = Long.MAX_VALUE;
    for (Block block : records) {
      for (int i = 0; i < block.size; i++) {
        long rank = rank(block.keys[i]);
        if (rank < lastOfFewest && leastRanks.add(rank) && leastRanks.size() > FEWEST_KEYS) {
          leastRanks.remove(leastRanks.lastLong());
          lastOfFewest = leastRanks.lastLong();
        }
      }
    }
    long greatest = Math.max(lastOfFewest, Long.MAX_VALUE / records.size() * SAMPLED_RECORDS);
    return greatest == Long.MAX_VALUE ? ALL_KEYS : key -> rank(key) <= greatest;
  }

  private static long rank(long key) {
    return HashCommon.murmurHash3(key) >>> 1;
  }
}
