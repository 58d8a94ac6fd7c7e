package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import java.util.stream.Stream;

/** Open tumbling or hopping windows. Once a limit is passed it only gives verdicts. */
final class OpenFixedWindows implements OpenWindows {
  /*
   * A record's windows have consecutive numbers. To spare a visit to each of them, a range notes
   * for each key the number since which all ranges have that key, and the record is counted only
   * in its first range and its last. So a record costs a step, and one for each window it opens.
   *
   * Most records fall in the same tumbling window as the one before. Their keys are put off and
   * looked up together, so that the cache misses overlap.
   */

  private static final long ABSENT = Long.MIN_VALUE;

  private static final int KEYS_PUT_OFF = 128;

  private static final class Keys extends Long2LongOpenHashMap {
    private static final long serialVersionUID = 1;

    Keys(int expected) {
      super(expected);
      defaultReturnValue(ABSENT);
    }

    /** Whether the key lies in the first place where it may, which takes no branch to find. */
    boolean isAtHome(long k) {
      return key[(int) HashCommon.mix(k) & mask] == k;
    }
  }

  private static final class Range {
    final Keys keyHeldSince;
    long firstOf;
    long lastOf;

    Range(int keys) {
      keyHeldSince = new Keys(keys);
    }
  }

  private final WindowNumbers numbers;
  private final WindowLimits limits;
  private final long firstAllowed;
  private final Long2ObjectRBTreeMap<Range> ranges = new Long2ObjectRBTreeMap<>();
  private long firstOpen = Long.MIN_VALUE;
  private long nextEnd = NO_TIME;
  private long waiting;

  // The tumbling window of the last record, while it is open.
  private Range latest = new Range(1);
  private long latestNumber;
  private long latestStart;
  private long latestEnd;
  private final long[] putOff;
  private int keysPutOff;

  OpenFixedWindows(FixedWindows windows, WindowRules rules, WindowLimits limits) {
    numbers = new WindowNumbers(windows);
    putOff = new long[windows.hop() ? 0 : KEYS_PUT_OFF];
    this.limits = limits;
    firstAllowed = numbers.firstFrom(rules.earliestStart());
  }

  @Override
  public Placement place(long key, long time) {
    if (!isInLatest(time)) {
      return placeAnew(key, time);
    }
    putOff(key);
    countInLatest(1);
    return Placement.KEPT;
  }

  boolean isInLatest(long time) {
    return time >= latestStart && time < latestEnd;
  }

  void putOff(long key) {
    putOff[keysPutOff++] = key;
    if (keysPutOff == putOff.length) {
      countKeys();
    }
  }

  void countInLatest(int records) {
    latest.firstOf += records;
    latest.lastOf += records;
    waiting += records;
  }

  @Override
  public void countKeys() {
    Keys keys = latest.keyHeldSince;
    int unsure = 0;
    for (int i = 0; i < keysPutOff; i++) {
      long key = putOff[i];
      putOff[unsure] = key;
      // An empty place holds 0.
      unsure += keys.isAtHome(key) && key != 0 ? 0 : 1;
    }
    for (int i = 0; i < unsure && !limits.passed; i++) {
      if (!keys.containsKey(putOff[i])) {
        keys.put(putOff[i], latestNumber);
        limits.addWindow();
      }
    }
    keysPutOff = 0;
  }

  private Placement placeAnew(long key, long time) {
    long last = numbers.last(time);
    long first = Math.max(numbers.first(time, last), firstAllowed);
    if (last < Math.max(first, firstOpen)) {
      return Placement.DROPPED;
    }
    if (!limits.passed) {
      enter(key, Math.max(first, firstOpen), last);
      if (putOff.length > 0) {
        countKeys();
        latest = range(last);
        latestNumber = last;
        latestStart = numbers.start(last);
        latestEnd = numbers.end(last);
      }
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
      // Only the next window is likely to be as full as the last.
      range = new Range(number == latestNumber + 1 ? latest.keyHeldSince.size() / 2 + 1 : 1);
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
    countKeys();
    latestEnd = latestStart;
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
      int keys = range.keyHeldSince.size();
      open.add(
          new OpenWindow(numbers.start(number), numbers.end(number), partition, keys, records));
      records -= range.lastOf;
    }
    return open.build();
  }
}
