package io.tidemark.advisor.cause;

import io.tidemark.advisor.Traces;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.RecordOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A seeded, healthy stream from several senders, to be spoilt in one way and then diagnosed. */
final class MadeTrace {
  static final long START = 1_773_489_600_000L;

  static final class Event {
    int sender;
    long time;
    long arrival;
    boolean spoilt;
  }

  final Random random;
  final List<Event> events = new ArrayList<>();
  final int senders;
  final long step;
  boolean arrivals;
  boolean partitioned;
  private final long seed;

  /** The seed also chooses the rate, the senders, the jitter and the columns that are read. */
  MadeTrace(long seed, int size) {
    this.seed = seed;
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    senders = size < 60 ? 2 : 2 + random.nextInt(Math.min(9, size / 30));
    step = new long[] {10, 200, 1000, 10_000}[random.nextInt(4)];
    arrivals = random.nextBoolean();
    partitioned = random.nextBoolean();
    long jitter = random.nextBoolean() ? 0 : step * 2;
    boolean takeTurns = size < 200 || random.nextBoolean();
    for (int i = 0; i < size; i++) {
      Event event = new Event();
      event.sender = takeTurns ? i % senders : random.nextInt(senders);
      event.arrival = START + i * step;
      event.time = event.arrival - (long) (random.nextDouble() * (double) jitter);
      events.add(event);
    }
  }

  void shift(Predicate<Event> which, long millis) {
    for (Event event : events.stream().filter(which).toList()) {
      event.time += millis;
      event.spoilt = true;
    }
  }

  Diagnosis diagnose() throws IOException {
    StringBuilder csv = new StringBuilder("id,colour,unit,t,a\n");
    Random colours = new Random(seed);
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      csv.append(i).append(",c").append(colours.nextInt(5)).append(",s").append(event.sender);
      csv.append(',').append(event.time).append(',').append(event.arrival).append('\n');
    }
    try (Trace trace =
        Traces.read(
            csv.toString(),
            Traces.columns(arrivals ? "a" : null, partitioned ? "unit" : null)
                .withOrder(RecordOrder.FILE))) {
      return Diagnosis.of(trace, Diagnosis.USUAL_LATE_SHARE);
    }
  }

  /** How many events the suspects and {@code spoilt} disagree on. */
  long misjudgedBy(WrongClocks suspects) {
    return IntStream.range(0, events.size())
        .filter(i -> suspects.has(i) != events.get(i).spoilt)
        .count();
  }

  @Override
  public String toString() {
    return "seed %s, %s rows, %s senders, step %s, arrivals %s, partitioned %s"
        .formatted(seed, events.size(), senders, step, arrivals, partitioned);
  }
}
