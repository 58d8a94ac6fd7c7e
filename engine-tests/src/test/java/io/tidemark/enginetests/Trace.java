package io.tidemark.enginetests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Records in the order in which an engine reads them. */
final class Trace {
  private static final int FIRST_LINE = 2;

  private final List<TraceEvent> events = new ArrayList<>();

  /** What an engine sees of a trace. */
  interface Listener {
    void read(TraceEvent event) throws Exception;

    void tick(long clock) throws Exception;
  }

  Trace add(long time, long arrival, int partition, String key) {
    events.add(new TraceEvent(FIRST_LINE + events.size(), time, arrival, partition, key));
    return this;
  }

  List<TraceEvent> events() {
    return List.copyOf(events);
  }

  int[] partitions() {
    return events.stream().mapToInt(TraceEvent::partition).distinct().toArray();
  }

  long firstClock() {
    return events.get(0).arrival();
  }

  /** No key is then in two partitions. */
  Trace keyedByPartition() {
    Trace keyed = new Trace();
    events.forEach(
        event ->
            keyed.add(
                event.time(),
                event.arrival(),
                event.partition(),
                event.key() + "-" + event.partition()));
    return keyed;
  }

  Trace inTwoPartitions() {
    Trace merged = new Trace();
    events.forEach(
        event -> merged.add(event.time(), event.arrival(), event.partition() % 2, event.key()));
    return merged;
  }

  Trace inOnePartition() {
    Trace merged = new Trace();
    events.forEach(event -> merged.add(event.time(), event.arrival(), 0, event.key()));
    return merged;
  }

  /**
   * Plays the records and the ticks between them. The clock is the greatest arrival so far. A tick
   * falls on each multiple of the interval after the first clock, ahead of the records that arrive
   * at that instant. With an interval of 0, one follows each record.
   */
  void play(long interval, Listener listener) throws Exception {
    long clock = firstClock();
    for (TraceEvent event : events) {
      while (interval > 0 && tickAfter(clock, interval) <= event.arrival()) {
        clock = tickAfter(clock, interval);
        listener.tick(clock);
      }
      clock = Math.max(clock, event.arrival());
      listener.read(event);
      if (interval == 0) {
        listener.tick(clock);
      }
    }
  }

  private static long tickAfter(long clock, long interval) {
    return (Math.floorDiv(clock, interval) + 1) * interval;
  }

  void writeCsv(Path file) throws IOException {
    StringBuilder csv = new StringBuilder("t,a,p,k\n");
    for (TraceEvent event : events) {
      csv.append(event.time()).append(',').append(event.arrival()).append(',');
      csv.append(event.partition()).append(',').append(event.key()).append('\n');
    }
    Files.writeString(file, csv);
  }
}
