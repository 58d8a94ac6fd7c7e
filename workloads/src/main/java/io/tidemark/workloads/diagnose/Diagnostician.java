package io.tidemark.workloads.diagnose;

import io.tidemark.workloads.trace.TraceReader;
import java.math.BigDecimal;
import java.util.List;

/**
 * Looks for causes while a trace is read once, in bounded memory.
 *
 * <pre>{@code
 * Diagnostician diagnostician = new Diagnostician(trace);
 * while (trace.next()) {
 *   diagnostician.sample();
 *   diagnostician.add(trace.partition(), trace.time(), trace.arrival(), trace.line());
 * }
 * Diagnosis diagnosis = diagnostician.finish(Diagnostician.USUAL_LATE_SHARE);
 * }</pre>
 *
 * <p>It belongs to the reader's thread, except that {@link #add} may run behind on other threads,
 * one at a time, if those have ended before {@link #finish}.
 */
public final class Diagnostician {
  /** The share of late records for which a bound is given where the user named none: 1%. */
  public static final BigDecimal USUAL_LATE_SHARE = new BigDecimal("0.01");

  // Each concludes in this order, and may build on those before it.
  private final List<CauseFinder> finders =
      List.of(
          new NewestFirst(),
          new WrongClock(),
          new ArrivalOrder(),
          new HiddenPartitions(),
          new Rewinds(),
          new SilentPartitions(),
          new BrokerTime(),
          new ArrivalLag());

  private final TraceReader trace;
  private final RowSample sample;
  private final Block block = new Block();

  /** Starts before the reader's first record. */
  public Diagnostician(TraceReader trace) {
    this.trace = trace;
    sample = new RowSample(trace);
  }

  /** Looks at the record at which the reader stands. Call it for each. */
  public void sample() {
    sample.see();
  }

  /** Takes the next record, as the reader gave it. */
  public void add(int partition, long time, long arrival, long line) {
    if (block.add(partition, time, arrival, line)) {
      flush();
    }
  }

  /**
   * Returns what was found. Call it once, after the last record.
   *
   * @param lateShare from 0 to 1; a hidden partition's bound is given for it
   */
  public Diagnosis finish(BigDecimal lateShare) {
    flush();
    Evidence evidence = new Evidence(trace, sample, lateShare);
    if (evidence.soundRows().length > 0) {
      finders.forEach(finder -> finder.conclude(evidence));
    }
    return evidence.diagnosis();
  }

  private void flush() {
    finders.forEach(finder -> finder.observe(block));
    block.clear();
  }
}
