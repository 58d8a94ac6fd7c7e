package io.tidemark.traces.column;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Numbers the partitions of a trace: those that its source declares, and then the others as they
 * first occur. Those of different topics or inputs are different, and named like {@code orders-0}
 * once there are several.
 */
public final class Partitions {
  private static final int UNKNOWN = -1;

  private record Id(String input, String value) {
    String inFull() {
      return input.isEmpty() || value.isEmpty() ? input + value : input + "-" + value;
    }
  }

  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
  private final List<Id> ids = new ArrayList<>();
  private List<String> names = List.of();

  public List<String> names() {
    if (names.size() < ids.size()) {
      boolean severalInputs = inputs().stream().distinct().count() > 1;
      names = ids.stream().map(severalInputs ? Id::inFull : Id::value).toList();
    }
    return names;
  }

  /** Returns each partition's input, by name. */
  public List<String> inputs() {
    return ids.stream().map(Id::input).toList();
  }

  /** Either is empty if the trace names none. */
  static long fingerprint(Field input, Field value) {
    return 31 * input.fingerprint() + value.fingerprint();
  }

  void declare(Rows.Partition known) throws TraceException {
    Field topic = Field.of(known.topic());
    Field value = Field.of(known.partition());
    if (number(fingerprint(topic, value), topic, value) == UNKNOWN) {
      throw pastLimit();
    }
  }

  static TraceException pastLimit() {
    return new TraceException(
        "the trace has more than the limit of " + TraceLimits.PARTITIONS + " partitions");
  }

  boolean knowsAll(long[] fingerprints, int count) {
    int i = 0;
    while (i < count && numbers.containsKey(fingerprints[i])) {
      i++;
    }
    return i == count;
  }

  int known(long fingerprint) {
    return numbers.get(fingerprint);
  }

  /** Returns -1 for a new partition past the limit. */
  int number(long ofBoth, Field input, Field value) {
    long fingerprint = ofBoth;
    // Names that share a fingerprint take the next free one.
    for (int known;
        (known = numbers.getOrDefault(fingerprint, UNKNOWN)) != UNKNOWN;
        fingerprint++) {
      if (value.is(ids.get(known).value) && input.is(ids.get(known).input)) {
        return known;
      }
    }
    if (ids.size() == TraceLimits.PARTITIONS) {
      return UNKNOWN;
    }
    numbers.put(fingerprint, ids.size());
    ids.add(new Id(input.toString(), value.toString()));
    return ids.size() - 1;
  }
}
