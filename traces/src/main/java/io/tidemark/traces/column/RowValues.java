package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.BadValue;
import org.jspecify.annotations.Nullable;

/** What one row says by itself, whatever came before it. An instance belongs to one thread. */
final class RowValues {
  private final ReadPlan plan;
  private final RowTime eventTime;
  private final @Nullable RowTime arrivalTime;

  long time;
  long arrival = NO_TIME;
  long key = Block.NO_KEY;
  Field input;
  Field partition;

  /** The fingerprint of the input and the partition. */
  long id;

  RowValues(ReadPlan plan, RowTime eventTime, @Nullable RowTime arrivalTime) {
    this.plan = plan;
    this.eventTime = eventTime;
    this.arrivalTime = arrivalTime;
    input = plan.inputs.otherwise();
    partition = plan.partitions.otherwise();
    id = Partitions.fingerprint(input, partition);
  }

  /** A time without a year depends on those before it. */
  boolean canCopy() {
    return !eventTime.parser().lacksYear
        && (arrivalTime == null || !arrivalTime.parser().lacksYear);
  }

  /** Returns one for another thread. */
  RowValues copy() {
    return new RowValues(plan, eventTime.copy(), arrivalTime == null ? null : arrivalTime.copy());
  }

  /** Whether a copy has read its times just as this one would have. */
  boolean agreesWith(RowValues copy) {
    return eventTime.parser().agreesWith(copy.eventTime.parser())
        && (arrivalTime == null
            || copy.arrivalTime == null
            || arrivalTime.parser().agreesWith(copy.arrivalTime.parser()));
  }

  void read(Row row) throws BadValue, TraceException {
    time = eventTime.read(row);
    if (arrivalTime != null) {
      arrival = arrivalTime.read(row);
    }
    if (plan.keys.isRead()) {
      key = keyOf(plan.keys.read(row));
    }
    if (plan.partitions.isRead() || plan.inputs.isRead()) {
      partition = plan.partitions.read(row);
      Field topic = plan.partitions.isRead() ? row.field(plan.topicColumn) : null;
      Field given = plan.inputs.read(row);
      input = given.length() == 0 && topic != null ? topic : given;
      id = Partitions.fingerprint(input, partition);
    }
  }

  /** Fewer spellings than for a time, since NA or -1 may well be a key. */
  private static long keyOf(Field key) {
    int length = key.length();
    return length == 0 || (length <= 4 && (key.is("null") || key.is("\\N")))
        ? Block.NULL_KEY
        : key.fingerprint();
  }
}
