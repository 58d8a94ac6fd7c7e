package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.BadValue;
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
  int of(Field input, Field value) throws TraceException {
    int number = number(input, value);
    if (number == UNKNOWN) {
      throw new TraceException(
          Text.quote(new Id(input.toString(), value.toString()).inFull())
              + " is past the limit of "
              + TraceLimits.PARTITIONS
              + " partitions");
    }
    return number;
  }

  /** The same with a value that is read from the row. */
  int read(NameColumn column, Row row, Field input) throws BadValue, TraceException {
    Field field = column.read(row);
    int number = number(input, field);
    if (number == UNKNOWN) {
      throw column.pastLimit(row, field, TraceLimits.PARTITIONS + " partitions");
    }
    return number;
  }

  /** Returns {@code UNKNOWN} for a new partition past the limit. */
  private int number(Field input, Field value) {
    long fingerprint = 31 * input.fingerprint() + value.fingerprint();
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
