package io.tidemark.strategies.kernel;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.kernel.Kernel.BLOCK;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What the strategies share: the walk over a batch with the kernel, and the counts around it. */
public abstract class KernelStrategy implements BatchStrategy {
  /*
   * Every rule here has a ceiling: a record at or below it changes nothing, and is only compared
   * with the watermark. So walk() hands whole blocks to the kernel until it meets a record above
   * the ceiling, lets the strategy raise both limits, and goes on from the very next record.
   * Capping the ceiling at the future limit makes it stop at future records too.
   *
   * Streams mostly rise, so a block's last record shows cheaply whether the kernel would refuse the
   * block. That is only a short cut; the kernel checks every record. When rises follow each
   * other closely (minAdvance 0, a backfill), even looking for a block after each costs too much,
   * so a short stretch is followed by a run of single records.
   *
   * The kernel's quick test also refuses a block for an untimed record, or one from very long ago.
   * Once that has happened twice in a short while, its slower test serves for some walks.
   */

  private static final int SHORT_STRETCH = 4;
  private static final int SINGLE_RUN = 64;
  private static final int DEEP_WALKS = 16;

  protected final WatermarkManager manager;
  private Kernel kernel;

  /** No time of this batch up to this is future. Ask {@link #limitFor} about one above it. */
  protected long futureLimit;

  /** {@link #walk} marks the timed records below this. */
  protected long watermark;

  /** {@link #walk} calls {@link #rise} for a record above this. At most {@link #futureLimit}. */
  protected long ceiling;

  /** The future records of this batch so far. */
  protected int future;

  private boolean clockRead;
  private int updates;
  private int advances;
  private int deepWalks;

  protected KernelStrategy(WatermarkManager manager, Kernel kernel) {
    this.manager = manager;
    this.kernel = suited(kernel);
  }

  protected final Kernel kernel() {
    return kernel;
  }

  protected final void use(Kernel other) {
    kernel = suited(other);
  }

  private Kernel suited(Kernel kernel) {
    // 2^32 units are seven weeks of milliseconds, but an hour of microseconds and 4 s of
    // nanoseconds.
    return manager.config().timeUnit() == TimeUnit.MILLISECONDS ? kernel : kernel.far();
  }

  @Override
  public long[] saveState() {
    return SavedState.of(manager.config());
  }

  @Override
  public void restoreState(long[] state) {
    BatchStrategy.super.restoreState(SavedState.values(manager.config(), state));
  }

  /** Starts a batch. */
  protected final void begin(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    begin(length, result);
  }

  /** Starts a batch whose bounds have been checked. */
  protected final void begin(int length, BatchResult result) {
    result.begin(length);
    futureLimit = manager.knownFutureLimit();
    clockRead = false;
    updates = 0;
    advances = 0;
    future = 0;
  }

  /** Reads the clock for a rule that needs it in every batch, and lets the guard go by that. */
  protected final long readClock() {
    long now = manager.now();
    futureLimit = manager.futureLimit(now);
    clockRead = true;
    return now;
  }

  /** Returns the future limit, after reading the clock if this is the first time above it. */
  protected final long limitFor(long time) {
    if (time > futureLimit && !clockRead) {
      clockRead = true;
      futureLimit = Math.max(futureLimit, manager.readFutureLimit());
      renewCeiling();
    }
    return futureLimit;
  }

  /**
   * Judges {@code times[from..to)} in order, and counts the future records. The batch starts at
   * {@code offset}.
   */
  protected final void walk(long[] times, int from, int to, int offset, BatchResult result) {
    deepWalks = Math.max(0, deepWalks - 1);
    int i = to - from < BLOCK ? from : takeStretches(times, from, to, offset, result);
    while (i < to) {
      for (int stop = i + Math.min(to - i, SINGLE_RUN); i < stop; i++) {
        judgeOne(times[i], i - offset, result);
      }
      if (i < to) {
        i = takeStretches(times, i, to, offset, result);
      }
    }
  }

  /** Judges any one record, which has this index in the batch. */
  protected final void judgeOne(long time, int index, BatchResult result) {
    if (time > futureLimit && time > limitFor(time)) {
      future++;
    } else if (time > ceiling ? rise(time) : time < watermark && time != NO_TIME) {
      result.markLate(index);
    }
  }

  /**
   * Judges from {@code i} to the end of a short stretch or of the batch, and returns the next
   * index. Moving either inner loop into a method of its own made a batch half again as slow.
   */
  private int takeStretches(long[] times, int i, int to, int offset, BatchResult result) {
    stretches:
    while (i < to) {
      int stretch = i;
      long watermark = this.watermark;
      long ceiling = this.ceiling;
      boolean deep = deepWalks > DEEP_WALKS;
      if (Kernel.canJudge(watermark, ceiling)) {
        while (i < to) {
          // The last block ends with the batch, so it overlaps records that are already judged.
          int start = Math.min(i, to - BLOCK);
          if (times[start + BLOCK - 1] > ceiling) {
            break;
          }
          long late =
              deep
                  ? kernel.judgeAtAnyDepth(times, start, watermark, ceiling)
                  : kernel.judge(times, start, watermark, ceiling);
          if (late < 0) {
            break;
          } else if (late > 0) {
            result.markLate(i - offset, late >>> (i - start));
          }
          i = start + BLOCK;
        }
      }
      for (int stop = Math.min(i, to - BLOCK) + BLOCK; i < stop; i++) {
        long time = times[i];
        if (time <= ceiling) {
          if (time < watermark && time != NO_TIME) {
            result.markLate(i - offset);
          }
        } else if (time > futureLimit) {
          if (!clockRead) {
            return i; // The reading will move the ceiling.
          }
          future++;
        } else {
          if (rise(time)) {
            result.markLate(i - offset);
          }
          // The batch's first stretch began in the batch before, so its length says nothing.
          if (i++ - stretch < SHORT_STRETCH && stretch != offset) {
            return i;
          }
          continue stretches;
        }
      }
      if (i < to) { // A block was refused, and held no rise.
        deepWalks = Math.min(deepWalks, DEEP_WALKS) + DEEP_WALKS;
      }
    }
    return to;
  }

  /**
   * Takes a record that is above the ceiling and not future, sets {@link #watermark} and {@link
   * #ceiling} for the records after it, and returns whether it is late.
   */
  protected boolean rise(long time) {
    throw new IllegalStateException(time + " is above the ceiling of a strategy that sets none");
  }

  /** Sets {@link #ceiling} anew, since the future limit that caps it has risen. */
  protected void renewCeiling() {}

  /** Returns the greatest time that is not future, or NO_TIME, and counts the future ones. */
  protected final long max(long[] times, int from, int to) {
    long max = kernel.max(times, from, to);
    if (max <= limitFor(max)) {
      return max;
    }
    max = NO_TIME;
    for (int i = from; i < to; i++) {
      if (times[i] > futureLimit) {
        future++;
      } else {
        max = Math.max(max, times[i]);
      }
    }
    return max;
  }

  /** Judges a batch, whose {@link #max} is known, against the manager's W as it is now. */
  protected final void judgeAll(long[] times, int from, int to, long max, BatchResult result) {
    watermark = manager.currentWatermark();
    if (watermark != NO_TIME) {
      ceiling = Math.min(Math.max(max, watermark), futureLimit);
      future = 0; // The walk counts them again.
      walk(times, from, to, from, result);
    }
  }

  /** Updates the manager with a time that has passed the future guard, or with none. */
  protected final void update(long time) {
    if (time != NO_TIME) {
      // An epoch's time may be from an earlier batch, and the clock may have been set back since.
      countUpdate(manager.update(time, Long.MAX_VALUE));
    }
  }

  protected final void countUpdate(boolean moved) {
    updates++;
    advances += moved ? 1 : 0;
  }

  /** Adds the batch's counts to the manager's, and completes the result. */
  protected final void end(BatchResult result) {
    manager.countLate(result.lateCount());
    if (future != 0) {
      manager.countFuture(future);
    }
    result.end(updates, advances, future);
  }
}
