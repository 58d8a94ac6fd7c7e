package io.tidemark.jmh.pipeline;

import io.tidemark.core.partition.RecordSink;
import java.util.concurrent.TimeUnit;

/**
 * Keeps its core busy for a set time on each record.
 *
 * <p>It spins until {@link System#nanoTime} says that the time is up, so every record is calibrated
 * anew. A loop count calibrated once a fork would differ between forks by as much as the few per
 * cent that the benchmark looks for, and a sleep would leave the core to others.
 */
final class WorkingSink implements RecordSink<Long> {
  private final long workNanos;
  private long records;
  private long checksum;

  WorkingSink(int workMicros) {
    if (workMicros < 0) {
      throw new IllegalArgumentException("workMicros must not be negative: " + workMicros);
    }
    this.workNanos = TimeUnit.MICROSECONDS.toNanos(workMicros);
  }

  @Override
  public void accept(int partition, Long record) {
    records++;
    checksum = 31 * checksum + record;
    if (workNanos > 0) {
      long began = System.nanoTime();
      while (System.nanoTime() - began < workNanos) {
        // No onSpinWait: on a virtual machine a run of pauses can give the core away.
      }
    }
  }

  long records() {
    return records;
  }

  /** Returns a sum that depends on every record and on their order. */
  long checksum() {
    return checksum;
  }
}
