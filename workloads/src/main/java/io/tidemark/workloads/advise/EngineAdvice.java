package io.tidemark.workloads.advise;

import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.ResultDelay;
import java.util.List;
import java.util.Optional;

/**
 * What an {@link EngineAdvisor} found. A record is <i>lost</i> if it misses any of its windows.
 * Immutable.
 *
 * @param allowedLost the share that was asked for, in records, rounded down
 * @param advised the least bound that loses no more; if there is none, the least that loses fewest
 * @param outcome the job at that bound, unless it holds more sessions open than can be simulated
 * @param windowsSpanned how many tumbling or hopping windows end within the trace; for sessions
 *     {@code Long.MAX_VALUE}
 * @param bounds the advised bound and some others, rising
 * @param idleTimeouts empty unless partitions fall silent; none first, and then the longest
 * @param sampled whether figures other than the advised ones come from a sample of the keys: every
 *     delay and, for sessions, the losses under other idle timeouts
 */
public record EngineAdvice(
    EngineSettings job,
    long allowedLost,
    Choice advised,
    Optional<Obstacle> obstacle,
    Optional<EngineOutcome> outcome,
    Trust trust,
    long windowsSpanned,
    List<Choice> bounds,
    List<IdleChoice> idleTimeouts,
    boolean sampled) {

  /** Copies the lists. */
  public EngineAdvice {
    bounds = List.copyOf(bounds);
    idleTimeouts = List.copyOf(idleTimeouts);
  }

  /** Returns whether the advised bound is within the share. */
  public boolean meetsTarget() {
    return obstacle.isEmpty() || obstacle.get() == Obstacle.NO_WINDOW_CLOSES;
  }

  /** Returns whether the trace's clock stood so long that a real job may lose more. */
  public boolean clockStands() {
    return outcome.flatMap(EngineOutcome::standstill).isPresent();
  }

  /**
   * Returns the job with a watermark after each record, if the clock stood and so hid its ticks.
   */
  public Optional<EngineSettings> tickless() {
    return clockStands() && job.emitIntervalMillis() > 0
        ? Optional.of(job.withEmitIntervalMillis(0))
        : Optional.empty();
  }

  /**
   * Returns the job with the best idle timeout, if it has none and that lets clearly more windows
   * close. A job that waits for a partition which has stopped loses nothing, and gives no results.
   */
  public Optional<EngineSettings> unstalled() {
    return idleTimeouts.stream()
        .filter(idle -> idle.best() && job.idleTimeoutMillis() == 0)
        .filter(best -> IdleSearch.closesMore(best, idleTimeouts.get(0)))
        .map(best -> job.withIdleTimeoutMillis(best.idleTimeoutMillis()))
        .findFirst();
  }

  /** Why no bound will do. */
  public enum Obstacle {
    /** Too many records lie before 1970, which Spark and Kafka Streams drop at any bound. */
    BEFORE_THE_EPOCH,
    /** A bound that is great enough would hold more sessions open than can be simulated. */
    TOO_MANY_SESSIONS,
    /** The bound meets the target only because, unlike a lesser one, it lets no window close. */
    NO_WINDOW_CLOSES
  }

  /**
   * A bound, and what it costs.
   *
   * @param delay empty if no window closed, or more were open than can be counted
   */
  public record Choice(long maxLatenessMillis, long lost, Optional<ResultDelay> delay) {}

  /**
   * An idle timeout, and what it gains and loses.
   *
   * @param idleTimeoutMillis 0 for none
   * @param lostAtAdvised what it loses if the advised bound stays
   * @param meeting its own least bound within the share, if there is one
   * @param best whether its results come soonest. A longer timeout wins unless the gain is clear
   */
  public record IdleChoice(
      long idleTimeoutMillis, long lostAtAdvised, Optional<Choice> meeting, boolean best) {

    /** Returns the delay at its own bound, if any window closed there. */
    public Optional<ResultDelay> delay() {
      return meeting.flatMap(Choice::delay);
    }

    /** Returns how many windows closed at its own bound. */
    public long windowsClosed() {
      return delay().map(ResultDelay::windowsClosed).orElse(0L);
    }
  }
}
