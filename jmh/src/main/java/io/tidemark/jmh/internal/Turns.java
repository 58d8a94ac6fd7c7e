package io.tidemark.jmh.internal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Times one cell's turns. A turn is as many whole laps as fill about a millisecond. */
public final class Turns {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  // Far shorter than a swing of the machine, and far longer than a reading of the clock.
  private static final long TURN_NANOS = 1_000_000;

  private final TimedCell timed;
  private final LongSupplier nanoClock;

  private long laps = 1;
  private long nanos;
  private long operations;
  private long bytes;
  private long lapBytes;

  /**
   * Goes by an {@link OwnClock}, so that a rare pause of the cell's counts and none of the host's.
   */
  public Turns(TimedCell timed) {
    this(timed, new OwnClock());
  }

  Turns(TimedCell timed, LongSupplier nanoClock) {
    this.timed = timed;
    this.nanoClock = nanoClock;
  }

  public TimedCell timed() {
    return timed;
  }

  public void take() throws Exception {
    if (laps > 1) {
      // Untimed: it wins back the caches and the branch predictor from the cell before.
      timed.lap();
    }
    long start = nanoClock.getAsLong();
    long lapBytesBefore = timed.lapBytes();
    long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
    for (long lap = 0; lap < laps; lap++) {
      operations += timed.lap();
    }
    bytes += THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
    lapBytes += timed.lapBytes() - lapBytesBefore;
    long turn = Math.max(1, nanoClock.getAsLong() - start);
    nanos += turn;
    laps = Math.max(1, Math.min(4 * laps, laps * TURN_NANOS / turn));
  }

  /** Returns the operations since the last {@link #reset}. */
  long operations() {
    return operations;
  }

  /** Whether an operation has allocated a byte or more, beyond the fresh subjects. */
  boolean allocates() {
    return bytes - lapBytes >= operations;
  }

  /** Forgets the turns so far. */
  public void reset() {
    nanos = 0;
    operations = 0;
    bytes = 0;
    lapBytes = 0;
  }

  public Map<TurnFigure, Double> figures() {
    Map<TurnFigure, Double> figures = new EnumMap<>(TurnFigure.class);
    figures.put(TurnFigure.TIME, (double) nanos / operations);
    figures.put(TurnFigure.BYTES, (double) bytes / operations);
    figures.put(TurnFigure.LAP_BYTES, (double) lapBytes / operations);
    figures.put(TurnFigure.LATE_SHARE, timed.lateShare());
    figures.values().removeIf(figure -> figure.isNaN());
    return figures;
  }
}
