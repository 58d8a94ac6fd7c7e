package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Tells silence from a backlog, for the source partitions that one thread reads. It is the idleness
 * of {@link WatermarkTracker} and of the Flink module, for an engine that merges by itself.
 *
 * <ul>
 *   <li>No timer runs while the thread reads a backlog, since the other inputs may only be waiting
 *       for their turn.
 *   <li>An input that is not known to have caught up gets 15 timeouts, but no more than 30 s or one
 *       timeout. That covers a slow first fetch, and a broker that pauses in a backlog.
 *   <li>If all inputs are idle and one returns with records that were kept waiting, that was an
 *       outage. Watermarks are then {@linkplain #isHolding held} until the others can have
 *       returned.
 * </ul>
 *
 * <p>A detector and its inputs belong to one thread at a time.
 */
public final class IdleDetector {
  /*
   * An input's lag is the clock minus its greatest event time. Age alone does not show a backlog:
   * a live stream may always be hours old, and the last minute of a backlog is young. So an input
   * is live while its lag is near zero, or near a value at which its own or another's has stood
   * still. Reading a backlog changes the lag, unless it goes within 1/15 of the pace of the clock.
   *
   * Lags are doubles because the difference of two times may not fit a long.
   */

  private static final long STEADY_WITHIN_MILLIS = 2_000;
  private static final long STEADY_FOR_MILLIS = 30_000;
  private static final long PATIENCE_TIMEOUTS = 15;
  private static final long MOST_PATIENCE_MILLIS = 30_000;

  private final TimeUnit unit;
  private final boolean timesOut;
  private final long timeout;
  private final long patience;
  private final long liveWithin;
  private final long caughtUpWithin;
  private double lastUsualLag;
  private boolean allIdle;
  private long holdMillis;

  /** Creates a detector. Without an idle timeout it only measures silence. */
  public IdleDetector(WatermarkConfig config) {
    unit = config.timeUnit();
    timesOut = config.idleTimeout().isPresent();
    timeout = Math.max(1, timeoutMillis(config));
    patience =
        Math.max(
            timeout,
            Math.min(timeout, MOST_PATIENCE_MILLIS / PATIENCE_TIMEOUTS) * PATIENCE_TIMEOUTS);
    liveWithin = Math.max(timeout, STEADY_WITHIN_MILLIS);
    caughtUpWithin = Math.max(liveWithin, config.maxLateness().toMillis());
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
   * Runs the timers. What was read since the last call counts as read now.
   *
   * @param inputs all that are still being read
   * @param now the wall clock, in epoch milliseconds
   */
  public void tick(Iterable<Input> inputs, long now) {
    boolean backlog = false;
    boolean heard = false;
    boolean behind = false;
    for (Input input : inputs) {
      if (input.heard) {
        backlog |= input.readsBacklog(now);
        behind |= !input.caughtUp;
        heard = true;
      }
    }
    long longestStep = 0;
    allIdle = true;
    for (Input input : inputs) {
      input.doubted |= behind;
      longestStep = Math.max(longestStep, input.runTimer(backlog, heard));
      allIdle &= input.idle;
    }
    holdMillis = Math.max(0, holdMillis - (backlog ? 0 : longestStep));
  }

  /**
   * Returns whether new watermarks must be kept back, after an outage. That lasts until the backlog
   * has been read, and then for as long as the outage did, up to the time that an input gets which
   * has not caught up. No input idles meanwhile.
   */
  public boolean isHolding() {
    return holdMillis > 0;
  }

  /** One source partition. */
  public final class Input {
    private final LongSupplier elapsedMillis;
    private long elapsedAtTick;
    private boolean heard;
    private boolean idle;

    private long greatest = NO_TIME;
    private long greatestAtTick = NO_TIME;
    private double lag;
    private double usualLag;
    private double steadyLag = Double.NaN;
    private long steadySince;
    private boolean caughtUp;

    // Another input was behind since its last record, so it may have a backlog of its own.
    private boolean doubted;

    // Since its last record: all the time, that outside a backlog, and that known to be silence.
    private long silentMillis;
    private long waitedMillis;
    private long quietMillis;

    private Input(LongSupplier elapsedMillis) {
      this.elapsedMillis = elapsedMillis;
      this.elapsedAtTick = elapsedMillis.getAsLong();
    }

    /** Notes an event time that is not future. Call {@link #wake} first if the input is idle. */
    public void saw(long time) {
      heard = true;
      greatest = Math.max(greatest, time);
    }

    /**
     * Makes an idle input active.
     *
     * @param time the event time of its first record
     * @param now the wall clock, in epoch milliseconds
     */
    public void wake(long time, long now) {
      idle = false;
      double keptWaiting = (double) expectedMillis(now) - (double) unit.toMillis(time);
      if (allIdle && keptWaiting > timeout / 2.0) {
        holdMillis = Math.max(holdMillis, (long) Math.min(keptWaiting, (double) patience));
      }
    }

    /** Returns the event time, in milliseconds, that it would have now had it kept its pace. */
    public long expectedMillis(long now) {
      return (long) ((double) now - lag);
    }

    /** Returns whether the merge should not wait for it. */
    public boolean isIdle() {
      return idle;
    }

    /** Returns the time since its last record, or since it was created, as of the last tick. */
    public long silentMillis() {
      return silentMillis;
    }

    private boolean readsBacklog(long now) {
      if (greatest == greatestAtTick) {
        return !caughtUp;
      }
      greatestAtTick = greatest;
      lag = (double) now - (double) unit.toMillis(greatest);
      if (!(Math.abs(lag - steadyLag) <= STEADY_WITHIN_MILLIS)) {
        steadyLag = lag;
        steadySince = now;
      } else if (now - steadySince >= STEADY_FOR_MILLIS) {
        usualLag = steadyLag;
        lastUsualLag = steadyLag;
      }
      double fromUsual = Math.min(Math.abs(lag - usualLag), Math.abs(lag - lastUsualLag));
      caughtUp = Math.min(lag, fromUsual) <= caughtUpWithin;
      return Math.min(Math.abs(lag), fromUsual) > liveWithin;
    }

    /** Returns the time since the last tick. */
    private long runTimer(boolean backlog, boolean othersHeard) {
      long step = elapsedMillis.getAsLong() - elapsedAtTick;
      elapsedAtTick += step;
      if (heard) {
        heard = false;
        doubted = false;
        silentMillis = 0;
        waitedMillis = 0;
        quietMillis = 0;
        return step;
      }
      silentMillis += step;
      if (!backlog) {
        waitedMillis += step;
        quietMillis += caughtUp && (othersHeard || !doubted) ? step : 0;
        idle |= timesOut && !isHolding() && (quietMillis >= timeout || waitedMillis >= patience);
      }
      // One that has had no record yet goes by the others, which show that the source delivers.
      caughtUp |= greatest == NO_TIME && othersHeard;
      return step;
    }
  }
}
