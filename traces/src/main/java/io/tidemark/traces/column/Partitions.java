package io.tidemark.traces.column;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Numbers the partitions of a trace: those that its source declares, and then the others as they
 * first occur. Those of different topics or inputs are different, and named like {@code orders-0}
 * once there are several.
 */
final class Partitions {
  private static final int UNKNOWN = -1;

  private record Id(String input, String value) {
    String inFull() {
      return input.isEmpty() || value.isEmpty() ? input + value : input + "-" + value;
    }
  }

  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
  private final List<Id> ids = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private boolean severalInputs;

  List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** Each partition's input, by name. */
  List<String> inputs() {
    return ids.stream().map(Id::input).toList();
  }

  /** Either is empty if the trace names none. */
  static long fingerprint(Field input, Field value) {
    return 31 * input.fingerprint() + value.fingerprint();
  }

  void declare(Field input, Field value) throws TraceException {
    if (number(fingerprint(input, value), input, value) == UNKNOWN) {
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
    add(new Id(input.toString(), value.toString()));
    return ids.size() - 1;
  }

  private void add(Id id) {
    if (!severalInputs && !ids.isEmpty() && !id.input.equals(ids.get(0).input)) {
      severalInputs = true;
      names.clear();
      ids.forEach(earlier -> names.add(earlier.inFull()));
    }
    ids.add(id);
    names.add(severalInputs ? id.inFull() : id.value);
  }
}
