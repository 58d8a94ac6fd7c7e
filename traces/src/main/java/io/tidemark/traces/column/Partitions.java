package io.tidemark.traces.column;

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
 * first occur. Kafka's partitions of different topics are different, and named like {@code
 * orders-0} once there are several topics.
 */
final class Partitions {
  private static final int UNKNOWN = -1;

  private record Id(String topic, String value) {
    String inFull() {
      return topic.isEmpty() ? value : topic + "-" + value;
    }
  }

  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
  private final List<Id> ids = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private boolean severalTopics;

  List<String> names() {
    return Collections.unmodifiableList(names);
  }

  void declare(List<String> values) throws TraceException {
    for (String value : values) {
      int unused = named(value);
    }
  }

  int named(String value) throws TraceException {
    int number = number(Field.of(""), Field.of(value));
    if (number == UNKNOWN) {
      throw new TraceException(
          "the trace has more than the limit of " + TraceLimits.PARTITIONS + " partitions");
    }
    return number;
  }

  /** The topic is empty if the trace names none. */
  int read(NameColumn column, Row row, Field topic) throws BadValue, TraceException {
    Field field = column.read(row);
    int number = number(topic, field);
    if (number == UNKNOWN) {
      throw column.pastLimit(row, field, TraceLimits.PARTITIONS + " partitions");
    }
    return number;
  }

  /** Returns {@code UNKNOWN} for a new partition past the limit. */
  private int number(Field topic, Field value) {
    long fingerprint = 31 * topic.fingerprint() + value.fingerprint();
    // Names that share a fingerprint take the next free one.
    for (int known;
        (known = numbers.getOrDefault(fingerprint, UNKNOWN)) != UNKNOWN;
        fingerprint++) {
      if (value.is(ids.get(known).value) && topic.is(ids.get(known).topic)) {
        return known;
      }
    }
    if (ids.size() == TraceLimits.PARTITIONS) {
      return UNKNOWN;
    }
    numbers.put(fingerprint, ids.size());
    add(new Id(topic.toString(), value.toString()));
    return ids.size() - 1;
  }

  private void add(Id id) {
    if (!severalTopics && !ids.isEmpty() && !id.topic.equals(ids.get(0).topic)) {
      severalTopics = true;
      names.clear();
      ids.forEach(earlier -> names.add(earlier.inFull()));
    }
    ids.add(id);
    names.add(severalTopics ? id.inFull() : id.value);
  }
}
