package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Tells silence from a backlog, for the source partitions that one thread reads. It is public for
 * the Flink module; other engines get it with {@link WatermarkTracker}.
 *
 * <ul>
 *   <li>No timer runs while the thread reads a backlog, since the other inputs may only be waiting
 *       for their turn.
 *   <li>An input that is not known to have caught up gets 15 timeouts: at most 30 s, and at least
 *       one timeout. That covers a slow first fetch, and a broker that pauses in a backlog.
 *   <li>If all inputs are idle and one returns with records that were kept waiting, that was an
 *       outage, and the others are woken too.
 * </ul>
 *
 * <p>A detector and its inputs belong to one thread at a time.
 */
public final class IdleDetector {
  private static final long LEAST_SLACK_MILLIS = 2_000;
  private static final long PATIENCE_TIMEOUTS = 15;
  private static final long MOST_PATIENCE_MILLIS = 30_000;

  private final LongSupplier clock;
  private final TimeUnit unit;
  private final boolean timesOut;
  private final long timeout;
  private final long patience;
  private final double slack;
  private final double caughtUpWithin;
  private double lastUsualLag;
  private boolean allIdle;

  // How long the last outage lasted, up to the patience, and how much of that is still to wait.
  private long outageMillis;
  private long holdMillis;
  private boolean outageEnded;

  /**
   * Creates a detector. Without an idle timeout it only measures silence.
   *
   * @param clock wall-clock time in epoch milliseconds
   */
  public IdleDetector(WatermarkConfig config, LongSupplier clock) {
    this.clock = clock;
    unit = config.timeUnit();
    timesOut = config.idleTimeout().isPresent();
    timeout = Math.max(1, timeoutMillis(config));
    patience =
        Math.max(
            timeout,
            Math.min(timeout, MOST_PATIENCE_MILLIS / PATIENCE_TIMEOUTS) * PATIENCE_TIMEOUTS);
    slack = (double) Math.max(timeout, LEAST_SLACK_MILLIS);
    caughtUpWithin = Math.max(slack, (double) config.maxLateness().toMillis());
  }

  // The clock counts whole milliseconds, and a partition must not idle early.
  static long timeoutMillis(WatermarkConfig config) {
    return config.idleTimeout().orElse(Duration.ZERO).plusNanos(999_999).toMillis();
  }

  /**
   * Returns a new input, which is active.
   *
   * @param elapsedMillis a clock that never goes back, and should stand still while the input may
   *     not be read, as under backpressure
   */
  public Input newInput(LongSupplier elapsedMillis) {
    return new Input(elapsedMillis);
  }

  /**
   * Runs the timers, which may make inputs idle or active. What was read since the last call counts
   * as read now.
   *
   * @param inputs all that are still being read
   */
  public void tick(Iterable<Input> inputs) {
    long now = clock.getAsLong();
    boolean heard = false;
    boolean keptWaiting = false;
    boolean backlog = false;
    boolean behind = false;
    boolean recovering = outageEnded;
    for (Input input : inputs) {
      if (input.first != NO_TIME) {
        heard = true;
        keptWaiting |= input.keptWaiting(now) > slack;
        backlog |= input.readsBacklog(now);
        behind |= !input.caughtUp;
        recovering |= input.recovers();
      } else if (outageEnded) {
        input.wakeForOutage();
      }
    }
    outageEnded = false;
    long longestStep = 0;
    allIdle = true;
    for (Input input : inputs) {
      long step = input.step();
      longestStep = Math.max(longestStep, step);
      input.doubted |= behind;
      // Records that were kept waiting show that the reader was away, so the others get a chance.
      input.runTimer(step, backlog ? 0 : keptWaiting ? Math.min(step, timeout / 2) : step, heard);
      allIdle &= input.idle;
    }
    if (holdMillis > 0) {
      holdMillis = recovering ? outageMillis : Math.max(0, holdMillis - longestStep);
    }
  }

  /**
   * Returns whether readers on other threads may still be returning from an outage, so that new
   * watermarks should be kept back. That lasts while the lag falls to what it was before, and then
   * for as long as the outage did, up to the 15 timeouts. No input idles meanwhile.
   */
  public boolean isHolding() {
    return holdMillis > 0;
  }

  /** One source partition. */
  public final class Input {
    private final LongSupplier elapsedMillis;
    private final Lag lag = new Lag();
    private long elapsedAtTick;
    private boolean idle;
    private long first = NO_TIME; // Since the last tick.
    private long greatest = NO_TIME;
    private long greatestAtTick = NO_TIME;
    private boolean caughtUp;

    // Another input was behind since its last record, so it may have a backlog of its own.
    private boolean doubted;
    private boolean wokenInVain;
    private double lagWhenIdled = Double.POSITIVE_INFINITY;
    private double leastLagSince;

    // Since its last record: all the time, that outside a backlog, and that known to be silence.
    private long silentMillis;
    private long waitedMillis;
    private long quietMillis;
    private long stuckMillis;

    private Input(LongSupplier elapsedMillis) {
      this.elapsedMillis = elapsedMillis;
      this.elapsedAtTick = elapsedMillis.getAsLong();
    }

    /** Notes an event time, which must not be NO_TIME or future. That makes the input active. */
    public void saw(long time) {
      if (first == NO_TIME) {
        first = time;
        wake();
      }
      greatest = Math.max(greatest, time);
    }

    private void wake() {
      if (idle && allIdle) {
        double waited = keptWaiting(clock.getAsLong());
        if (waited > (double) timeout / 2) {
          outageMillis = Math.max(holdMillis, (long) Math.min(waited, (double) patience));
          holdMillis = outageMillis;
          outageEnded = true;
        }
      }
      idle = false;
    }

    // One that stayed silent the last time is left out, or it would delay every burst of a source.
    private void wakeForOutage() {
      if (!wokenInVain) {
        wokenInVain = true;
        caughtUp = false;
        restart();
      }
    }

    /** Makes it active and starts its timer anew, for a caller who knows that it is not silent. */
    void restart() {
      idle = false;
      elapsedAtTick = elapsedMillis.getAsLong();
      silentMillis = 0;
      waitedMillis = 0;
      quietMillis = 0;
    }

    /** Returns the event time, in milliseconds, that it would have now had it kept its pace. */
    public long expectedMillis(long now) {
      return greatestAtTick == NO_TIME ? now : (long) ((double) now - lag.millis);
    }

    /** Returns whether the merge should not wait for it. */
    public boolean isIdle() {
      return idle;
    }

    /** Returns whether its lag was last seen near zero or near its usual one. */
    public boolean isCaughtUp() {
      return caughtUp;
    }

    /** Returns the time since its last record, or since it was created, as of the last tick. */
    public long silentMillis() {
      return silentMillis;
    }

    /** Returns the time since its greatest event time last rose, as of the last tick. */
    public long stuckMillis() {
      return stuckMillis;
    }

    private double keptWaiting(long now) {
      return (double) expectedMillis(now) - (double) unit.toMillis(first);
    }

    private boolean readsBacklog(long now) {
      if (greatest == greatestAtTick) {
        return !caughtUp;
      }
      double millis = (double) now - (double) unit.toMillis(greatest);
      if (lag.measure(millis, now)) {
        lastUsualLag = millis;
      }
      double fromUsual = Math.min(Math.abs(millis - lag.usual), Math.abs(millis - lastUsualLag));
      caughtUp = Math.min(millis, fromUsual) <= caughtUpWithin;
      // The end of a backlog is young, so only its pace gives it away.
      return Math.abs(millis) > slack && (!caughtUp || lag.racing);
    }

    private boolean recovers() {
      boolean nearer = lag.millis < leastLagSince;
      leastLagSince = Math.min(leastLagSince, lag.millis);
      return nearer && lag.millis > lagWhenIdled + slack;
    }

    private long step() {
      long step = elapsedMillis.getAsLong() - elapsedAtTick;
      elapsedAtTick += step;
      stuckMillis = greatest == greatestAtTick ? stuckMillis + step : 0;
      greatestAtTick = greatest;
      return step;
    }

    private void runTimer(long step, long counted, boolean othersHeard) {
      if (first != NO_TIME) {
        first = NO_TIME;
        doubted = false;
        wokenInVain = false;
        restart();
        return;
      }
      silentMillis += step;
      waitedMillis += counted;
      quietMillis += caughtUp && (othersHeard || !doubted) ? counted : 0;
      if (timesOut
          && !idle
          && !isHolding()
          && (quietMillis >= timeout || waitedMillis >= patience)) {
        idle = true;
        lagWhenIdled = lag.millis;
        leastLagSince = Double.POSITIVE_INFINITY;
      }
      // One that has had no record yet goes by the others, which show that the source delivers.
      caughtUp |= greatest == NO_TIME && othersHeard;
    }
  }

  /**
   * How far one input's greatest event time is behind the clock, and what is usual for it. Lags are
   * milliseconds, as doubles because the difference of two times may not fit a long.
   */
  private static final class Lag {
    /*
     * Age alone does not show a backlog, since a live stream may always be hours old. But reading a
     * backlog takes the lag elsewhere, while that of a live stream only wanders. So a lag is usual if
     * it has come back to an earlier one: to within 1/15 of the time between, which is 30 s or more.
     */

    private static final long SAMPLE_EVERY_MILLIS = 5_000;
    private static final int SAMPLES = 24;
    private static final long LEAST_AGE_MILLIS = 30_000;
    private static final double MOST_DRIFT = 1.0 / 15;

    private record Sample(long at, double lag) {}

    private final Deque<Sample> samples = new ArrayDeque<>(0);
    double millis = Double.POSITIVE_INFINITY; // The last measurement.
    double usual; // The last that was usual.
    private long measuredAt;
    boolean racing; // Event time last went half again as fast as the clock, or has only begun.

    /** Takes a new measurement, and returns whether it is usual. */
    boolean measure(double lag, long now) {
      racing = millis - lag > (double) (now - measuredAt) / 2;
      millis = lag;
      measuredAt = now;
      boolean cameBack = false;
      for (Sample sample : samples) {
        long age = now - sample.at;
        cameBack |=
            age >= LEAST_AGE_MILLIS && Math.abs(lag - sample.lag) <= (double) age * MOST_DRIFT;
      }
      if (samples.isEmpty() || Math.abs(now - samples.getLast().at) >= SAMPLE_EVERY_MILLIS) {
        samples.add(new Sample(now, lag));
        if (samples.size() > SAMPLES) {
          samples.remove();
        }
      }
      // Splits that take turns in a backlog race through the lags of their last turn.
      boolean isUsual = cameBack && !racing;
      usual = isUsual ? lag : usual;
      return isUsual;
    }
  }
}
