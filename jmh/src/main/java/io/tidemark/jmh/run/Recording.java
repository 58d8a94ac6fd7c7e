package io.tidemark.jmh.run;

import io.tidemark.core.EventTime;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.workloads.generate.EventStream;
import io.tidemark.workloads.trace.TraceReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A user's trace, held in memory to be measured. Safe from any thread.
 *
 * @param name what the report calls it
 */
public record Recording(String name, EventStream stream, long maxLatenessMillis) {
  /** The most records that are read. Every fork holds them all, and replays them twice. */
  public static final int MAX_RECORDS = 5_000_000;

  /**
   * Reads a trace to its end. A manager serves one partition, so of several the largest is kept.
   *
   * @throws IllegalArgumentException if it is too long, or cannot be laid end to end
   */
  public static Recording read(String name, TraceReader trace, Duration maxLateness)
      throws IOException {
    LongStream.Builder times = LongStream.builder();
    LongStream.Builder arrivals = LongStream.builder();
    IntStream.Builder partitions = IntStream.builder();
    for (int records = 1; trace.next(); records++) {
      if (records > MAX_RECORDS) {
        throw new IllegalArgumentException(
            "%s: bench measures at most %d records; give it the first part of the trace"
                .formatted(name, MAX_RECORDS));
      }
      times.add(trace.time());
      arrivals.add(trace.arrival());
      partitions.add(trace.partition());
    }
    int[] partitionOf = partitions.build().toArray();
    int kept = largest(partitionOf, Math.max(1, trace.partitionNames().size()));
    EventStream stream =
        new EventStream(only(kept, partitionOf, times), only(kept, partitionOf, arrivals));
    // Fail now, with the cause, rather than in the first fork.
    stream.repeatedTo(Streams.lapRecords(1, stream.size()));
    return new Recording(
        trace.partitionNames().size() > 1
            ? name + ", partition " + trace.partitionNames().get(kept)
            : name,
        stream,
        EventTime.toMillis("maxLateness", maxLateness));
  }

  /** Returns a number that changes with the content, to tell whether a run can be continued. */
  int fingerprint() {
    return Objects.hash(Arrays.hashCode(stream.times()), Arrays.hashCode(stream.arrivals()));
  }

  private static int largest(int[] partitionOf, int partitions) {
    int[] sizes = new int[partitions];
    int largest = 0;
    for (int partition : partitionOf) {
      if (++sizes[partition] > sizes[largest]) {
        largest = partition;
      }
    }
    return largest;
  }

  private static long[] only(int partition, int[] partitionOf, LongStream.Builder values) {
    long[] all = values.build().toArray();
    return IntStream.range(0, all.length)
        .filter(i -> partitionOf[i] == partition)
        .mapToLong(i -> all[i])
        .toArray();
  }
}
