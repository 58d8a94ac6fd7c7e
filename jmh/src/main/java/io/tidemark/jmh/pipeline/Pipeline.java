package io.tidemark.jmh.pipeline;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.Coordinator;
import io.tidemark.core.partition.RecordSink;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * A coordinator of one partition, and an endless stream for it: in order, one record a millisecond.
 * A record holds its place in a prepared lap, and its time is that plus the laps gone by.
 */
final class Pipeline implements AutoCloseable {
  static final int BATCH = 1000;
  private static final int LAP = 132 * BATCH;

  private final List<Long> lap = LongStream.range(0, LAP).boxed().toList();
  private final WorkingSink sink;
  private final Coordinator<Long> coordinator;
  private long lapStart;
  private long sent;
  private volatile long clock;
  private volatile long heard;

  Pipeline(StrategyFactory strategy, int workMicros) {
    this.sink = new WorkingSink(workMicros);
    this.coordinator =
        Coordinator.<Long>builder(record -> record, record -> lapStart + record)
            .batchSize(BATCH)
            .strategy(strategy)
            .merger(TournamentMerger::withIds)
            .clock(() -> clock)
            .onWatermark(watermark -> heard = watermark)
            .start(sink);
  }

  /** Sends a batch, waits until it has been delivered, and returns the merged watermark. */
  long deliverBatch() throws InterruptedException {
    int first = (int) (sent % LAP);
    lapStart = sent - first;
    sent += BATCH;
    clock = sent;
    coordinator.submitAll(lap.subList(first, first + BATCH));
    coordinator.awaitDelivered();
    return heard;
  }

  /** Compares what has been delivered with a plain scan of what was sent. */
  void check() {
    long checksum = 0;
    for (long time = 0; time < sent; time++) {
      checksum = 31 * checksum + time % LAP;
    }
    require(sink.records() == sent && sink.checksum() == checksum, "deliver each record in order");
    require(coordinator.metrics(0).batches() * BATCH == sent, "keep the batches whole");
    require(coordinator.metrics(0).late() == 0, "find every record on time");

    // Each strategy steps at records of its own, but none may lead the bound or trail it by a
    // batch.
    long lag = sent - 1 - WatermarkConfig.defaults().maxLateness().toMillis() - heard;
    require(lag >= 0 && lag < BATCH, "keep the watermark up with the stream");
  }

  @Override
  public void close() {
    coordinator.close();
  }

  private static void require(boolean held, String duty) {
    if (!held) {
      throw new IllegalStateException("the pipeline did not " + duty);
    }
  }

  /**
   * Keeps its core busy for a set time on each record.
   *
   * <p>It spins until {@link System#nanoTime} says that the time is up, so every record is
   * calibrated anew. A loop count calibrated once a fork would differ between forks by as much as
   * the few per cent that the benchmark looks for, and a sleep would leave the core to others.
   */
  private static final class WorkingSink implements RecordSink<Long> {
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
}
