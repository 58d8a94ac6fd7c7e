package io.tidemark.advisor;

import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.engine.Job;
import java.util.List;
import java.util.Optional;

/**
 * A job at its least bound within a share, and what other bounds would do. Immutable.
 *
 * @param job with that bound; if there is none, with the least that loses fewest
 * @param lost records that miss a window or, without windows, are late, live or catching up,
 *     whichever are more. With them are those that a guard sets aside
 * @param late records that are late, whether or not a window loses them
 * @param prediction empty for a job that drops nothing, or with more open sessions than can be
 *     simulated
 * @param windowsSpanned how many tumbling or hopping windows end within the trace; else {@code
 *     Long.MAX_VALUE}
 * @param bounds the job's and some others, rising
 * @param idleTimeouts empty unless partitions fall silent; none first, and then the longest
 * @param sampled whether figures other than the job's own come from a sample of the keys: every
 *     delay and, for sessions, the losses under other idle timeouts
 */
public record Setting(
    Job job,
    long lost,
    long late,
    Optional<Prediction> prediction,
    Trust trust,
    long windowsSpanned,
    List<Choice> bounds,
    List<IdleChoice> idleTimeouts,
    boolean sampled) {

  /** Returns what a bound costs, if it is one of {@link #bounds}. */
  public Optional<Choice> at(long boundMillis) {
    return bounds.stream().filter(choice -> choice.maxLatenessMillis == boundMillis).findFirst();
  }

  /** Returns what the job's own bound costs. */
  public Choice advised() {
    return at(job.boundMillis()).orElseThrow();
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
   * @param best whether its results come soonest. A longer timeout wins unless the gain is clear,
   *     and not only at the start
   */
  public record IdleChoice(
      long idleTimeoutMillis, long lostAtAdvised, Optional<Choice> meeting, boolean best) {

    // Less is no reason to risk the records of a partition that comes back.
    private static final double MORE_WINDOWS = 1.05;
    private static final double SHARE_SOONER = 0.1;

    /** Returns the delay at its own bound, if any window closed there. */
    public Optional<ResultDelay> delay() {
      return meeting.flatMap(Choice::delay);
    }

    /** Returns how many windows closed at its own bound. */
    public long windowsClosed() {
      return delay().map(ResultDelay::windowsClosed).orElse(0L);
    }

    boolean closesMoreThan(IdleChoice other) {
      return (double) windowsClosed() > MORE_WINDOWS * (double) other.windowsClosed();
    }

    /** Only windows that closed have a delay, so their number comes first. */
    boolean gainsOn(IdleChoice longer) {
      if (closesMoreThan(longer) || longer.closesMoreThan(this) || delay().isEmpty()) {
        return closesMoreThan(longer);
      }
      double before = (double) longer.delay().orElseThrow().settledP99Millis();
      return before - (double) delay().get().settledP99Millis() > SHARE_SOONER * Math.abs(before);
    }
  }
}
