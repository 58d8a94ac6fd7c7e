package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.MergerScript.Step.Op;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A case for a merger: the inputs that it starts with, and its operations. */
record MergerScript(List<String> ids, List<MergerScript.Step> steps)
    implements Script<MergerScript> {

  /**
   * One operation on a merger.
   *
   * @param ids none for CLEAR, any number for ADD and REMOVE, and otherwise one
   * @param value the watermark, or NO_TIME
   */
  record Step(Op op, List<String> ids, long value) {
    /** Named as in the vectors and the protocol. */
    enum Op {
      WATERMARK,
      IDLE,
      ACTIVE,
      ADD,
      REMOVE,
      CLEAR
    }

    Step(Op op, List<String> ids) {
      this(op, ids, NO_TIME);
    }

    String id() {
      return ids.get(0);
    }

    Step withIds(List<String> others) {
      return new Step(op, others, value);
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
    ObjectNode request() {
      ObjectNode json = JsonNodeFactory.instance.objectNode();
      json.put("op", op.name().toLowerCase(Locale.ROOT));
      if (op == Op.ADD || op == Op.REMOVE) {
        ids.forEach(json.putArray("ids")::add);
      } else if (op != Op.CLEAR) {
        json.put("id", id());
      }
      return op == Op.WATERMARK ? json.put("value", Times.json(value)) : json;
    }
  }

  static MergerScript ofVector(JsonNode vector) {
    return new MergerScript(
        vector.path("ids").valueStream().map(JsonNode::asText).toList(),
        vector.path("steps").valueStream().map(MergerScript::step).toList());
  }

  private static Step step(JsonNode json) {
    return new Step(
        Op.valueOf(json.path("op").asText().toUpperCase(Locale.ROOT)),
        json.has("id") ? List.of(json.path("id").asText()) : List.of(),
        json.path("value").asLong(NO_TIME));
  }

  /** Returns the request that starts a merger. */
  static ObjectNode request(List<String> ids) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("op", "merger");
    ids.forEach(json.putArray("ids")::add);
    return json;
  }

  static String idAt(int index) {
    return Character.toString('A' + index % 26) + (index < 26 ? "" : index / 26);
  }

  boolean has(Op op) {
    return steps.stream().anyMatch(step -> step.op() == op);
  }

  @Override
  public MergerScript firstSteps(int count) {
    return withSteps(steps.subList(0, count));
  }

  @Override
  public List<Stream<MergerScript>> simpler() {
    return List.of(
        Edits.withoutAStretch(steps).map(this::withSteps),
        everyId().stream().map(this::without),
        Edits.withAVariant(steps, MergerScript::plainer).map(this::withSteps),
        IntStream.range(0, steps.size()).boxed().flatMap(this::addedFromTheStart),
        onOneInput(),
        Stream.of(lettered()));
  }

  private static Stream<Step> plainer(Step step) {
    if (step.ids().size() > 1) {
      return Edits.withoutAStretch(step.ids()).filter(ids -> !ids.isEmpty()).map(step::withIds);
    }
    return step.op() == Op.REMOVE && step.ids().size() == 1
        ? Stream.of(new Step(Op.IDLE, step.ids()))
        : Stream.empty();
  }

  private MergerScript without(String id) {
    UnaryOperator<List<String>> rest = all -> all.stream().filter(it -> !it.equals(id)).toList();
    return new MergerScript(
        rest.apply(ids),
        steps.stream()
            .filter(step -> !step.ids().equals(List.of(id)))
            .map(step -> step.withIds(rest.apply(step.ids())))
            .toList());
  }

  private Stream<MergerScript> addedFromTheStart(int index) {
    Step step = steps.get(index);
    List<String> all = Stream.concat(ids.stream(), step.ids().stream()).distinct().toList();
    return step.op() == Op.ADD
        ? Stream.of(new MergerScript(all, Edits.spliced(steps, index, index + 1, List.of())))
        : Stream.empty();
  }

  /** Every step from a single input, with the watermarks as they are or all the same. */
  private Stream<MergerScript> onOneInput() {
    if (everyId().size() < 2) {
      return Stream.empty();
    }
    List<String> one = List.of(idAt(0));
    MergerScript merged =
        new MergerScript(
            one, steps.stream().map(s -> s.ids().isEmpty() ? s : s.withIds(one)).toList());
    return Stream.concat(
        Stream.of(merged),
        LongStream.of(numbers()).distinct().mapToObj(same -> merged.mapNumbers(value -> same)));
  }

  /** The same case with the ids A, B, C... in order of appearance. */
  private MergerScript lettered() {
    List<String> order = everyId();
    UnaryOperator<List<String>> renamed =
        all -> all.stream().map(id -> idAt(order.indexOf(id))).toList();
    return new MergerScript(
        renamed.apply(ids),
        steps.stream().map(step -> step.withIds(renamed.apply(step.ids()))).toList());
  }

  private List<String> everyId() {
    return Stream.concat(ids.stream(), steps.stream().flatMap(step -> step.ids().stream()))
        .distinct()
        .toList();
  }

  @Override
  public MergerScript mapNumbers(LongUnaryOperator change) {
    return withSteps(
        steps.stream()
            .map(
                step ->
                    step.value() == NO_TIME
                        ? step
                        : new Step(step.op(), step.ids(), change.applyAsLong(step.value())))
            .toList());
  }

  @Override
  public MergerScript moved(long by) {
    return mapNumbers(value -> Times.moved(value, by));
  }

  @Override
  public List<String> words() {
    return Stream.concat(Stream.of("a merger of " + ids), steps.stream().map(Step::words)).toList();
  }

  @Override
  public List<ObjectNode> requests() {
    return Stream.concat(Stream.of(request(ids)), steps.stream().map(Step::request)).toList();
  }

  private MergerScript withSteps(List<Step> others) {
    return new MergerScript(ids, others);
  }
}
