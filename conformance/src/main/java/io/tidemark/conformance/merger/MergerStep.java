package io.tidemark.conformance.merger;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.Times;
import java.util.List;
import java.util.Locale;

/**
 * One operation on a merger.
 *
 * @param ids none for CLEAR, any number for ADD and REMOVE, and otherwise one
 * @param value the watermark, or NO_TIME
 */
public record MergerStep(Op op, List<String> ids, long value) {
  /** Named as in the vectors and the protocol. */
  public enum Op {
    WATERMARK,
    IDLE,
    ACTIVE,
    ADD,
    REMOVE,
    CLEAR;

    boolean takesMany() {
      return this == ADD || this == REMOVE;
    }
  }

  MergerStep(Op op, List<String> ids) {
    this(op, ids, NO_TIME);
  }

  String id() {
    return ids.get(0);
  }

  MergerStep withIds(List<String> others) {
    return new MergerStep(op, others, value);
  }

  String words() {
    return switch (op) {
      case WATERMARK -> id() + " sends the watermark " + Times.words(value);
      case IDLE -> id() + " goes idle";
      case ACTIVE -> id() + " is marked active";
      case ADD -> "add " + ids;
      case REMOVE -> "remove " + ids;
      case CLEAR -> "clear";
    };
  }

  /** Returns the step as a request of the protocol. */
  public ObjectNode request() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("op", op.name().toLowerCase(Locale.ROOT));
    if (op.takesMany()) {
      ids.forEach(json.putArray("ids")::add);
    } else if (op != Op.CLEAR) {
      json.put("id", id());
    }
    return op == Op.WATERMARK ? json.put("value", Times.json(value)) : json;
  }
}
