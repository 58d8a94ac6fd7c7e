package io.tidemark.conformance.merger;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Times;
import io.tidemark.conformance.merger.MergerStep.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random cases for a merger, with watermarks close enough to tie and some steps to refuse. */
final class RandomMerges {
  private static final int WIDE_ONE_IN = 30;

  private final RandomGenerator random;
  private final int inputs;
  private long time;

  private RandomMerges(RandomGenerator random) {
    this.random = random;
    // A few are wider than an engine's bit mask may be.
    this.inputs =
        (int)
            (random.nextInt(WIDE_ONE_IN) == 0
                ? Times.oneOf(random, 33, 65, 129)
                : Times.oneOf(random, 0, 1, 2, 2, 3, 3, 4, 5, 9, 17));
    this.time = Times.moved(Times.landmark(random), -random.nextInt(20));
  }

  static MergerScript next(RandomGenerator random) {
    return new RandomMerges(random).script();
  }

  private MergerScript script() {
    List<String> ids = IntStream.range(0, inputs).mapToObj(MergerScript::idAt).toList();
    List<MergerStep> steps = new ArrayList<>();
    if (random.nextBoolean()) {
      // Chance alone would seldom let each of many inputs speak.
      ids.forEach(id -> steps.add(new MergerStep(Op.WATERMARK, List.of(id), watermark())));
    }
    Stream.generate(this::step).limit(random.nextInt(1, 12 + 4 * inputs)).forEach(steps::add);
    return new MergerScript(ids, steps);
  }

  private MergerStep step() {
    return switch (random.nextInt(20)) {
      case 0 -> new MergerStep(Op.CLEAR, List.of());
      case 1, 2 -> new MergerStep(Op.ADD, ids(random.nextInt(3), inputs / 2, inputs + 3));
      case 3 -> new MergerStep(Op.REMOVE, ids(random.nextInt(3), 0, inputs + 1));
      case 4, 5, 6, 7 -> new MergerStep(Op.IDLE, oneId());
      case 8, 9 -> new MergerStep(Op.ACTIVE, oneId());
      default ->
          new MergerStep(Op.WATERMARK, oneId(), random.nextInt(30) == 0 ? NO_TIME : watermark());
    };
  }

  private long watermark() {
    time = Times.moved(time, random.nextInt(3));
    return random.nextInt(25) == 0 ? Times.landmark(random) : Times.moved(time, -random.nextInt(8));
  }

  private List<String> oneId() {
    return ids(1, 0, inputs == 0 || random.nextInt(5) == 0 ? inputs + 3 : inputs);
  }

  private List<String> ids(int count, int from, int to) {
    return random.ints(count, from, to).mapToObj(MergerScript::idAt).toList();
  }
}
