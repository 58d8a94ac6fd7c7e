package io.tidemark.jmh.run;

import io.tidemark.core.EventTime;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.workloads.generate.EventStream;
import io.tidemark.workloads.trace.TraceReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * A user's trace, held in memory to be measured. Safe from any thread.
 *
 * @param name what the report calls it
 */
public record Recording(
    String name, EventStream stream, long maxLatenessMillis, long minAdvanceMillis) {

  /** Collects a trace's records. An instance belongs to one thread, and builds once. */
  public static final class Builder {
    // Every fork holds all the records, and runs through them before it is timed.
    private static final int MAX_RECORDS = 5_000_000;

    private long[] times = {};
    private long[] arrivals = {};
    private int[] partitions = {};
    private int records;
    private boolean built;

    /**
     * Takes the record at which the reader stands.
     *
     * @throws IllegalArgumentException past 5,000,000 records
     */
    public void add(TraceReader trace) {
      requireUnbuilt();
      if (records == MAX_RECORDS) {
        throw new IllegalArgumentException(
            "bench measures at most 5,000,000 records; give it the first part of the trace");
      }
      if (records == times.length) {
        grow();
      }
      times[records] = trace.time();
      arrivals[records] = trace.arrival();
      partitions[records++] = trace.partition();
    }

    /** As {@link #build(String, List, Duration, Duration)}, with the default {@code minAdvance}. */
    public Recording build(String name, List<String> partitionNames, Duration maxLateness) {
      return build(name, partitionNames, maxLateness, Streams.config().minAdvance());
    }

    /**
     * Returns the recording. A manager serves one partition, so of several the largest is kept.
     *
     * @throws IllegalArgumentException if it cannot be laid end to end
     */
    public Recording build(
        String name, List<String> partitionNames, Duration maxLateness, Duration minAdvance) {
      requireUnbuilt();
      built = true;
      int kept = largestPartition(Math.max(1, partitionNames.size()));
      times = only(kept, times);
      arrivals = only(kept, arrivals);
      EventStream stream = new EventStream(times, arrivals);
      // Fail now, with the cause, rather than in the first fork.
      stream.repeatedTo(Streams.lapRecords(1, stream.size()));
      return new Recording(
          partitionNames.size() > 1 ? name + ", partition " + partitionNames.get(kept) : name,
          stream,
          EventTime.toMillis("maxLateness", maxLateness),
          EventTime.toMillis("minAdvance", minAdvance));
    }

    private void requireUnbuilt() {
      if (built) {
        throw new IllegalStateException("the recording has been built");
      }
    }

    /** Fourfold, and ending at the limit, so that old and new arrays fit a 256 MB heap together. */
    private void grow() {
      int room = MAX_RECORDS;
      while (room / 4 > Math.max(records, 1000)) {
        room /= 4;
      }
      times = Arrays.copyOf(times, room);
      arrivals = Arrays.copyOf(arrivals, room);
      partitions = Arrays.copyOf(partitions, room);
    }

    private int largestPartition(int count) {
      int[] sizes = new int[count];
      int largest = 0;
      for (int i = 0; i < records; i++) {
        if (++sizes[partitions[i]] > sizes[largest]) {
          largest = partitions[i];
        }
      }
      return largest;
    }

    /** Overwrites {@code values}, to need no third array. */
    private long[] only(int partition, long[] values) {
      int size = 0;
      for (int i = 0; i < records; i++) {
        if (partitions[i] == partition) {
          values[size++] = values[i];
        }
      }
      return size == values.length ? values : Arrays.copyOf(values, size);
    }
  }
}
