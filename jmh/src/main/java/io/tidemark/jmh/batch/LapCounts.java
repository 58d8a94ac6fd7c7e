package io.tidemark.jmh.batch;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Totals over the whole laps of an iteration, which JMH reports beside the time. Allocation is
 * counted here because JMH's GC profiler also sees JMH's own few kilobytes an iteration, which is
 * many bytes a batch when batches are large. One instance a thread.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class LapCounts {
  /** Batches judged. */
  public long batches;

  /** Records judged. */
  public long records;

  /** Records that the subject reported late. */
  public long lateRecords;

  /** Bytes allocated while judging. */
  public long judgingBytes;

  /** Bytes allocated for fresh subjects. */
  public long lapBytes;

  private boolean lapBeganHere;

  /** Starts an iteration. */
  @Setup(Level.Iteration)
  public void reset() {
    batches = 0;
    records = 0;
    lateRecords = 0;
    judgingBytes = 0;
    lapBytes = 0;
    lapBeganHere = false;
  }

  void add(int batchCount, int recordCount, long late, long bytesJudging, long bytesForLap) {
    // The first lap to end began before the iteration, and holds JMH's work in between.
    if (lapBeganHere) {
      batches += batchCount;
      records += recordCount;
      lateRecords += late;
      judgingBytes += bytesJudging;
      lapBytes += bytesForLap;
    }
    lapBeganHere = true;
  }
}
