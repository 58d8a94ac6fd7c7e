package io.tidemark.advisor.cause;

import static io.tidemark.core.text.Durations.DAY;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.advisor.cause.MadeTrace.Event;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Ways to spoil a trace, with the cause that must come first and those that may follow. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes them.
enum Fault {
  NONE(trace -> {}, List.of()),
  HEAVY_TAIL(Fault::delayHeavily, List.of()),
  NIGHTLY_PAUSES(Fault::pause, List.of()),
  SHUFFLED(Fault::shuffle, List.of()),
  ROW_IN_2038(trace -> shiftOne(trace, 12 * 365 * DAY, 0, 0), List.of(Code.WRONG_CLOCK)),
  ROW_IN_1970(trace -> shiftOne(trace, MINUTE - MadeTrace.START, 0, 0), List.of(Code.WRONG_CLOCK)),
  ROW_DAYS_AHEAD(
      trace -> shiftOne(trace, 2 * DAY, 0, trace.events.size() / 4), List.of(Code.WRONG_CLOCK)),
  ROW_A_ZONE_BEHIND(
      trace -> shiftOne(trace, -8 * HOUR, trace.events.size() / 4, 0), List.of(Code.WRONG_CLOCK)),
  SENDER_IN_2038(trace -> shiftSender(trace, 12 * 365 * DAY), List.of(Code.WRONG_CLOCK)),
  SENDER_IN_1970(trace -> shiftSender(trace, MINUTE - MadeTrace.START), List.of(Code.WRONG_CLOCK)),
  SENDER_A_ZONE_AHEAD(
      trace -> shiftSender(trace, 2 * HOUR), List.of(Code.WRONG_CLOCK), Code.HIDDEN_PARTITIONS),
  SENDER_A_ZONE_BEHIND(
      trace -> shiftSender(trace, -5 * HOUR), List.of(Code.WRONG_CLOCK), Code.HIDDEN_PARTITIONS),
  SKEWED_SENDERS(Fault::skew, List.of(Code.HIDDEN_PARTITIONS)),
  SORTED_BY_KEY(trace -> sortBySender(trace, false), List.of(Code.HIDDEN_PARTITIONS)),
  PARTITION_AT_A_TIME(trace -> sortBySender(trace, true), List.of(Code.NOT_IN_ARRIVAL_ORDER)),
  HALVES_SWAPPED(Fault::swap, List.of(Code.REWIND)),
  REVERSED(
      trace -> Collections.reverse(trace.events),
      List.of(Code.NEWEST_FIRST),
      Code.NOT_IN_ARRIVAL_ORDER),
  SENDER_STOPS(Fault::stop, List.of(Code.SILENT_PARTITION)),
  ALL_ARRIVE_LATE(Fault::lag, List.of(Code.ARRIVAL_LAG));

  final Consumer<MadeTrace> spoil;
  final List<Code> expected;
  final Set<Code> tolerated;

  Fault(Consumer<MadeTrace> spoil, List<Code> expected, Code... tolerated) {
    this.spoil = spoil;
    this.expected = expected;
    this.tolerated = Set.of(tolerated);
  }

  /** The first, a middle or the last row but for these margins. */
  private static void shiftOne(MadeTrace trace, long millis, int before, int after) {
    int last = trace.events.size() - 1 - after;
    Event one = trace.events.get(before + (last - before) * trace.random.nextInt(3) / 2);
    trace.partitioned &= trace.events.size() > 20;
    trace.shift(one::equals, millis);
  }

  private static void shiftSender(MadeTrace trace, long millis) {
    // Of two that are as busy, only the arrivals could tell which is wrong.
    trace.arrivals |= trace.senders == 2;
    int sender = trace.random.nextInt(trace.senders);
    trace.shift(event -> event.sender == sender, millis);
  }

  private static void delayHeavily(MadeTrace trace) {
    for (Event event : trace.events) {
      double pareto = Math.pow(1 - trace.random.nextDouble(), -1 / 1.1) - 1;
      event.time -= (long) Math.min(3.0 * DAY, pareto * (double) trace.step);
    }
  }

  private static void pause(MadeTrace trace) {
    for (int i = 0; i < trace.events.size(); i++) {
      long nights = 3L * i / trace.events.size() * 12 * HOUR;
      trace.events.get(i).time += nights;
      trace.events.get(i).arrival += nights;
    }
  }

  private static void shuffle(MadeTrace trace) {
    trace.arrivals = false;
    Collections.shuffle(trace.events, trace.random);
  }

  private static void skew(MadeTrace trace) {
    trace.partitioned = false;
    trace.events.forEach(
        event -> event.time -= event.sender * 20L * trace.step / (trace.senders - 1));
  }

  private static void sortBySender(MadeTrace trace, boolean named) {
    trace.partitioned = named;
    trace.arrivals = named;
    trace.events.sort(Comparator.comparingInt(event -> event.sender));
  }

  private static void swap(MadeTrace trace) {
    trace.arrivals = false;
    trace.partitioned &= trace.events.size() > 100;
    trace.events.forEach(event -> event.time += 100 * (event.arrival - MadeTrace.START));
    Collections.rotate(trace.events, trace.events.size() / 2);
  }

  private static void stop(MadeTrace trace) {
    trace.partitioned = true;
    long stretch = Math.max(1, 20_000 / trace.step);
    for (Event event : trace.events) {
      event.time += (event.arrival - MadeTrace.START) * stretch;
      event.arrival += (event.arrival - MadeTrace.START) * stretch;
    }
    trace
        .events
        .subList(trace.events.size() / 5, trace.events.size())
        .forEach(event -> event.sender = Math.max(1, event.sender));
  }

  private static void lag(MadeTrace trace) {
    trace.arrivals = true;
    trace.events.forEach(event -> event.arrival += 3 * HOUR);
  }
}
