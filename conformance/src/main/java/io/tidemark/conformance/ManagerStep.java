package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.WatermarkMetrics;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * One thing that happens to a manager and its strategy.
 *
 * @param times the records of a BATCH, the target of an ADVANCE, and otherwise none
 */
record ManagerStep(Op op, long clock, List<Long> times, Form form) {
  /** Named as in the protocol, which has only the first three. */
  enum Op {
    BATCH,
    ADVANCE,
    RESET,
    FLUSH,
    RESTORE,
    SWITCH
  }

  /** How a batch reaches a strategy. An engine in another process knows only the first. */
  enum Form {
    ARRAY(""),
    SLICE(" as a slice of a longer array"),
    LIST(" as a list"),
    LINKED_LIST(" as a linked list"),
    LONG_BUFFER(" as a column in a LongBuffer"),
    BYTE_BUFFER(" as a column in a little-endian ByteBuffer, with a validity bitmap");

    final String words;

    Form(String words) {
      this.words = words;
    }
  }

  /**
   * What a manager did in one step, and its state after it.
   *
   * @param late the indexes of the batch's late records, rising
   */
  record Answer(List<Integer> late, WatermarkMetrics metrics) {
    long watermark() {
      return metrics.watermark();
    }
  }

  static ManagerStep batch(long clock, List<Long> times) {
    return new ManagerStep(Op.BATCH, clock, times, Form.ARRAY);
  }

  static ManagerStep of(Op op, Long... target) {
    return new ManagerStep(op, 0, List.of(target), Form.ARRAY);
  }

  boolean isBatch() {
    return op == Op.BATCH;
  }

  ManagerStep withTimes(List<Long> others) {
    return new ManagerStep(op, clock, others, form);
  }

  ManagerStep withClock(long other) {
    return isBatch() ? new ManagerStep(op, other, times, form) : this;
  }

  ManagerStep as(Form other) {
    return new ManagerStep(op, clock, times, other);
  }

  ManagerStep mapTimes(LongUnaryOperator change) {
    return withTimes(times.stream().map(t -> t == NO_TIME ? t : change.applyAsLong(t)).toList());
  }

  /** The step in a plainer form, with fewer records, or with a time where it had none. */
  Stream<ManagerStep> simpler(long maxLateness) {
    if (op == Op.ADVANCE) {
      return Stream.of(batch(0, List.of(Times.moved(times.get(0), maxLateness))));
    }
    if (!isBatch()) {
      return Stream.empty();
    }
    Stream<List<Long>> timed =
        Stream.concat(
            Stream.of(times.stream().map(t -> t == NO_TIME ? 0L : t).toList()),
            Edits.withAVariant(times, t -> t == NO_TIME ? Stream.of(0L) : Stream.empty()));
    return Stream.concat(
            Stream.of(as(Form.ARRAY)),
            Stream.concat(Edits.withoutAStretch(times), timed).map(this::withTimes))
        .filter(other -> !other.equals(this));
  }

  String words(boolean withClock) {
    return switch (op) {
      case BATCH ->
          "the batch " + Times.words(times) + form.words + (withClock ? " at clock " + clock : "");
      case ADVANCE -> "advanceTo(" + times.get(0) + ")";
      case RESET -> "resetMetrics()";
      case FLUSH -> "flush()";
      case RESTORE -> "the state is saved, and restored on a new manager and strategy";
      case SWITCH -> "the other of two strategies on this manager takes over";
    };
  }

  /** Returns the step as a request of the protocol. */
  ObjectNode request() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("op", op.name().toLowerCase(Locale.ROOT));
    if (op == Op.ADVANCE) {
      json.put("watermark", Times.json(times.get(0)));
    } else if (isBatch()) {
      ArrayNode array = json.put("clock", Long.toString(clock)).putArray("times");
      times.forEach(time -> array.add(Times.json(time)));
    }
    return form == Form.ARRAY ? json : json.put("form", form.name().toLowerCase(Locale.ROOT));
  }
}
