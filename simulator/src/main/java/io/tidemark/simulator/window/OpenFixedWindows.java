package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import java.util.stream.Stream;

/** Open tumbling or hopping windows. Once a limit is passed it only gives verdicts. */
final class OpenFixedWindows implements OpenWindows {
  /*
   * A record's windows have consecutive numbers. To spare a visit to each of them, a range notes
   * for each key the number since which all ranges have that key, and the record is counted only
   * in its first range and its last. So a record costs a step, and one for each window it opens.
   */

  private static final long ABSENT = Long.MIN_VALUE;

  private static final class Range {
    final Long2LongOpenHashMap keyHeldSince = new Long2LongOpenHashMap(1);
    long firstOf;
    long lastOf;

    Range() {
      keyHeldSince.defaultReturnValue(ABSENT);
    }
  }

  private final WindowNumbers numbers;
  private final WindowLimits limits;
  private final long firstAllowed;
  private final Long2ObjectRBTreeMap<Range> ranges = new Long2ObjectRBTreeMap<>();
  private long firstOpen = Long.MIN_VALUE;
  private long nextEnd = NO_TIME;
  private long waiting;

  OpenFixedWindows(WindowNumbers numbers, WindowRules rules, WindowLimits limits) {
    this.numbers = numbers;
    this.limits = limits;
    firstAllowed = numbers.firstFrom(rules.earliestStart());
  }

  @Override
  public Placement place(long key, long time) {
    long last = numbers.last(time);
    long first = Math.max(numbers.first(time, last), firstAllowed);
    if (last < Math.max(first, firstOpen)) {
      return Placement.DROPPED;
    }
    if (limits.passed() == null) {
      enter(key, Math.max(first, firstOpen), last);
    } else {
      ranges.clear();
    }
    return first < firstOpen ? Placement.PARTLY_DROPPED : Placement.KEPT;
  }

  private void enter(long key, long first, long last) {
    Range lastRange = range(last);
    lastRange.lastOf++;
    (first == last ? lastRange : range(first)).firstOf++;
    waiting++;
    // With one window there is no need to read the key's note, which is a second cache miss.
    if (first == last && lastRange.keyHeldSince.containsKey(key)) {
      return;
    }
    for (long number = last; number >= first; ) {
      Long2LongOpenHashMap keys = (number == last ? lastRange : range(number)).keyHeldSince;
      long since = keys.get(key);
      if (since == ABSENT) {
        limits.addWindow();
      } else if (since <= first) {
        return;
      }
      keys.put(key, first);
      number = (since == ABSENT ? number : since) - 1;
    }
  }

  private Range range(long number) {
    Range range = ranges.get(number);
    if (range == null) {
      range = new Range();
      ranges.put(number, range);
      limits.addRange();
    }
    return range;
  }

  @Override
  public void closeThrough(long horizon, WindowStore.Closing closing) {
    if (horizon < nextEnd) {
      return;
    }
    firstOpen = numbers.first(horizon);
    nextEnd = numbers.end(firstOpen);
    while (!ranges.isEmpty() && ranges.firstLongKey() < firstOpen) {
      long number = ranges.firstLongKey();
      Range range = ranges.remove(number);
      waiting -= range.lastOf;
      limits.removeRange(range.keyHeldSince.size());
      closing.closed(numbers.end(number), range.keyHeldSince.size());
    }
  }

  @Override
  public long recordsWaiting() {
    return waiting;
  }

  @Override
  public Stream<OpenWindow> open(int partition) {
    Stream.Builder<OpenWindow> open = Stream.builder();
    // Those that began in a range that has closed are in the first open one.
    long records = waiting - ranges.values().stream().mapToLong(range -> range.firstOf).sum();
    for (var entry : ranges.long2ObjectEntrySet()) {
      long number = entry.getLongKey();
      Range range = entry.getValue();
      records += range.firstOf;
      open.add(
          new OpenWindow(
              numbers.start(number),
              numbers.end(number),
              partition,
              range.keyHeldSince.size(),
              records));
      records -= range.lastOf;
    }
    return open.build();
  }
}
