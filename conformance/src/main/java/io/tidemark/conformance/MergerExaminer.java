package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.MergerScript.Step;
import io.tidemark.conformance.MergerScript.Step.Op;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a merger to the answers of the reference. */
record MergerExaminer(Subject subject) implements Examiner<MergerScript> {
  /** The part's name in reports and in the protocol. */
  static final String PART = "merger";

  /** A merger under check. It throws a breach where it gives no answer. */
  interface Subject {
    /** Starts a new merger with these inputs, and returns what gives it a step. */
    Function<Step, Answer> start(List<String> ids);
  }

  /** What a merger did in one step, and its state after it. */
  record Answer(boolean refused, long emits, boolean idle, Optional<String> holdingBack) {}

  Part check(Search search) {
    var random = search.random(dice -> new RandomMerges(dice).script());
    return search.run(
        PART, this, Stream.concat(Vectors.MERGES.cases(MergerScript::ofVector), random));
  }

  @Override
  public IntConsumer start(MergerScript script) {
    Reference reference = new Reference(script.ids());
    Function<Step, Answer> merger = subject.start(script.ids());
    List<Step> steps = script.steps();
    return index -> judge(reference, steps.get(index), merger.apply(steps.get(index)));
  }

  private static void judge(Reference reference, Step step, Answer actual) {
    long output = reference.merger.currentWatermark();
    Answer expected = reference.apply(step);
    Breach.unlessEqual(Rule.REFUSAL, "whether it is refused", expected.refused(), actual.refused());
    Breach.unlessEqual(Rule.IDLE_INPUTS, "whether it is idle", expected.idle(), actual.idle());
    Rule rule = expected.idle() ? Rule.ALL_IDLE : Rule.LEAST_ACTIVE;
    if (actual.emits() == -1 && !reference.sent.contains(-1L)) {
      rule = Rule.NO_SENTINEL;
    } else if (actual.emits() != NO_TIME && actual.emits() <= output) {
      rule = Rule.RISES_STRICTLY;
    }
    Breach.unlessEqual(
        rule, "what it emits", Times.words(expected.emits()), Times.words(actual.emits()));
    List<String> holders = reference.holders();
    if (!actual.holdingBack().map(holders::contains).orElse(holders.isEmpty())) {
      throw new Breach(
          Rule.HOLDING_BACK,
          "the input that holds it back",
          holders.isEmpty() ? "none" : String.join(" or ", holders),
          actual.holdingBack().orElse("none"));
    }
  }

  @Override
  public Failing<MergerScript> explain(Failing<MergerScript> smallest) {
    return smallest.of(cause(smallest.script(), smallest.rule()));
  }

  private static Rule cause(MergerScript script, Rule symptom) {
    Reference reference = new Reference(script.ids());
    script.steps().forEach(reference::apply);
    if (reference.sawRefusal || symptom == Rule.REFUSAL) {
      return Rule.REFUSAL;
    }
    if (symptom == Rule.RISES_STRICTLY) {
      return symptom;
    }
    if (script.has(Op.CLEAR)) {
      return Rule.CLEAR;
    }
    if (script.has(Op.ADD) || script.has(Op.REMOVE)) {
      return Rule.ADD_AND_REMOVE;
    }
    if (reference.sawLowerWatermark && symptom != Rule.IDLE_INPUTS) {
      return Rule.LATEST;
    }
    boolean idling = script.has(Op.IDLE) || script.has(Op.ACTIVE);
    return symptom == Rule.LEAST_ACTIVE && idling ? Rule.IDLE_INPUTS : symptom;
  }

  /** The reference merger, and what it does not tell: each input's state. */
  private static final class Reference {
    private final WatermarkMerger<String> merger;
    private final Map<String, Long> latest = new HashMap<>();
    private final Set<String> idle = new HashSet<>();
    private final Set<Long> sent = new HashSet<>();
    private boolean sawRefusal;
    private boolean sawLowerWatermark;

    Reference(List<String> ids) {
      merger = BufferedWatermarks.withIds(ids);
    }

    Answer apply(Step step) {
      try {
        long emits =
            switch (step.op()) {
              case WATERMARK -> merger.handleWatermark(step.id(), step.value());
              case IDLE -> merger.markIdle(step.id());
              case ACTIVE -> merger.markActive(step.id());
              case ADD -> merger.addBuffers(step.ids());
              case REMOVE -> merger.removeBuffers(step.ids());
              case CLEAR -> merger.clear();
            };
        note(step);
        return new Answer(false, emits, merger.isIdle(), merger.holdingBack());
      } catch (IllegalArgumentException e) {
        sawRefusal = true;
        return new Answer(true, NO_TIME, merger.isIdle(), merger.holdingBack());
      }
    }

    private void note(Step step) {
      for (String id : step.op() == Op.CLEAR ? List.copyOf(merger.ids()) : step.ids()) {
        idle.remove(id);
        switch (step.op()) {
          case WATERMARK -> {
            sent.add(step.value());
            sawLowerWatermark |= latest.merge(id, step.value(), Math::max) > step.value();
          }
          case IDLE -> idle.add(id);
          case ACTIVE -> {}
          case ADD, REMOVE, CLEAR -> latest.remove(id);
        }
      }
    }

    /** Every input that may be named as holding the output back. */
    List<String> holders() {
      long least = merger.holdingBack().map(this::latestOf).orElse(NO_TIME);
      return merger.ids().stream()
          .filter(id -> !idle.contains(id) && latestOf(id) == least)
          .toList();
    }

    private long latestOf(String id) {
      return latest.getOrDefault(id, NO_TIME);
    }
  }

  /** Random cases for a merger, with watermarks close enough to tie and some steps to refuse. */
  private static final class RandomMerges {
    private static final int WIDE_ONE_IN = 30;

    private final RandomGenerator random;
    private final int inputs;
    private long time;

    RandomMerges(RandomGenerator random) {
      this.random = random;
      // A few are wider than an engine's bit mask may be.
      this.inputs =
          (int)
              (random.nextInt(WIDE_ONE_IN) == 0
                  ? Times.oneOf(random, 33, 65, 129)
                  : Times.oneOf(random, 0, 1, 2, 2, 3, 3, 4, 5, 9, 17));
      this.time = Times.moved(Times.landmark(random), -random.nextInt(20));
    }

    MergerScript script() {
      List<String> ids = IntStream.range(0, inputs).mapToObj(MergerScript::idAt).toList();
      List<Step> steps = new ArrayList<>();
      if (random.nextBoolean()) {
        // Chance alone would seldom let each of many inputs speak.
        ids.forEach(id -> steps.add(new Step(Op.WATERMARK, List.of(id), watermark())));
      }
      Stream.generate(this::step).limit(random.nextInt(1, 12 + 4 * inputs)).forEach(steps::add);
      return new MergerScript(ids, steps);
    }

    private Step step() {
      return switch (random.nextInt(20)) {
        case 0 -> new Step(Op.CLEAR, List.of());
        case 1, 2 -> new Step(Op.ADD, ids(random.nextInt(3), inputs / 2, inputs + 3));
        case 3 -> new Step(Op.REMOVE, ids(random.nextInt(3), 0, inputs + 1));
        case 4, 5, 6, 7 -> new Step(Op.IDLE, oneId());
        case 8, 9 -> new Step(Op.ACTIVE, oneId());
        default -> new Step(Op.WATERMARK, oneId(), random.nextInt(30) == 0 ? NO_TIME : watermark());
      };
    }

    private long watermark() {
      time = Times.moved(time, random.nextInt(3));
      return random.nextInt(25) == 0
          ? Times.landmark(random)
          : Times.moved(time, -random.nextInt(8));
    }

    private List<String> oneId() {
      return ids(1, 0, inputs == 0 || random.nextInt(5) == 0 ? inputs + 3 : inputs);
    }

    private List<String> ids(int count, int from, int to) {
      return random.ints(count, from, to).mapToObj(MergerScript::idAt).toList();
    }
  }
}
