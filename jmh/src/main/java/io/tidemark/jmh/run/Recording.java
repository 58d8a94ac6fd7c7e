package io.tidemark.jmh.run;

import io.tidemark.core.EventTime;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.simulator.workload.EventStream;
import java.time.Duration;
import java.util.List;

/**
 * A user's trace, held in memory to be measured. Safe from any thread.
 *
 * @param identity what the results call it
 */
public record Recording(
    RunResult.Trace identity, EventStream stream, long maxLatenessMillis, long minAdvanceMillis) {

  // Every fork holds all the records, and runs through them before it is timed.
  private static final int MAX_RECORDS = 5_000_000;

  /**
   * Returns the trace's largest partition, since a manager serves one.
   *
   * @throws IllegalArgumentException if the trace is too long, or cannot be laid end to end
   */
  public static Recording of(
      RunResult.Trace whole,
      Records trace,
      List<String> partitionNames,
      Duration maxLateness,
      Duration minAdvance) {
    requireRoomFor(trace.size());
    int[] sizes = new int[trace.partitions()];
    int largest = 0;
    for (Block block : trace) {
      for (int i = 0; i < block.size; i++) {
        largest = ++sizes[block.partition(i)] > sizes[largest] ? block.partition(i) : largest;
      }
    }
    EventStream stream = new EventStream(new long[sizes[largest]], new long[sizes[largest]]);
    int size = 0;
    for (Block block : trace) {
      for (int i = 0; i < block.size; i++) {
        if (block.partition(i) == largest) {
          stream.times()[size] = block.times[i];
          stream.arrivals()[size++] = block.arrivals[i];
        }
      }
    }
    // Fail now, with the cause, rather than in the first fork.
    stream.repeatedTo(Streams.lapRecords(1, size));
    String part = partitionNames.size() > 1 ? ", partition " + partitionNames.get(largest) : "";
    return new Recording(
        new RunResult.Trace(whole.name() + part, size, whole.sha256(), whole.recordsSha256()),
        stream,
        EventTime.toMillis("maxLateness", maxLateness),
        EventTime.toMillis("minAdvance", minAdvance));
  }

  /** Throws {@link IllegalArgumentException} past 5,000,000 records. */
  public static void requireRoomFor(long records) {
    if (records > MAX_RECORDS) {
      throw new IllegalArgumentException(
          "bench measures at most 5,000,000 records; give it the first part of the trace");
    }
  }
}
