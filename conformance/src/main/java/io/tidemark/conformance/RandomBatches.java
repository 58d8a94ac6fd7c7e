package io.tidemark.conformance;

import static io.tidemark.conformance.Times.moved;
import static io.tidemark.conformance.Times.oneOf;
import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.ManagerStep.Form;
import io.tidemark.conformance.ManagerStep.Op;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkManager;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Random cases for a manager. A stream runs forward at some pace, and its odd records are aimed at
 * the edges of the rules: W, the step that just moves W, the future limit and the ends of long.
 */
final class RandomBatches {
  private final RandomGenerator random;
  private final boolean inProcess;
  private final ManagerSetup setup;
  private final WatermarkManager model;
  private final long pace;
  private final long oddPerThousand;
  private final boolean leaps;
  private long time;
  private long clock;

  RandomBatches(RandomGenerator random, TimeUnit unit, boolean inProcess) {
    this.random = random;
    this.inProcess = inProcess;
    LatePolicy policy = anyOf(LatePolicy.values());
    long skew = random.nextInt(3) == 0 ? amount() : ManagerSetup.OFF;
    setup = new ManagerSetup(amount(), amount(), skew, policy, unit);
    model = new WatermarkManager(0, setup.config(), () -> clock, warning -> {});
    pace = oneOf(random, 1, 2, 5, 40, 1_000);
    oddPerThousand = oneOf(random, 2, 30, 300, 300, 700);
    leaps = random.nextInt(4) == 0;
    long lead = random.nextBoolean() ? setup.maxLateness() : 0;
    time = moved(moved(Times.landmark(random), lead), -random.nextLong(4 * pace));
  }

  private <T> T anyOf(T[] values) {
    return values[random.nextInt(values.length)];
  }

  private long amount() {
    return random.nextInt(12) == 0
        ? oneOf(random, Long.MAX_VALUE, Long.MAX_VALUE - 1, 1L << 62, 1L << 32)
        : oneOf(random, 0, 0, 1, 2, 7, 100, 1_000, 60_000);
  }

  ManagerScript script() {
    return new ManagerScript(
        setup, Stream.generate(this::step).limit(random.nextInt(1, 13)).toList());
  }

  private ManagerStep step() {
    int kind = random.nextInt(inProcess ? 20 : 16);
    return switch (kind) {
      case 0 -> ManagerStep.of(Op.RESET);
      case 1, 2 -> advance();
      case 16 -> ManagerStep.of(Op.FLUSH);
      case 17 -> ManagerStep.of(Op.SWITCH);
      case 18, 19 -> ManagerStep.of(Op.RESTORE);
      default -> batch();
    };
  }

  private ManagerStep advance() {
    long target = near(random.nextBoolean() ? watermark() : time);
    model.advanceTo(target);
    return ManagerStep.of(Op.ADVANCE, target);
  }

  private ManagerStep batch() {
    int length = length();
    long ahead = random.nextBoolean() ? length * pace : random.nextInt(-10, 20);
    clock = Math.max(NO_TIME + 1, setup.unit().toMillis(moved(time, ahead)));
    boolean untimed = random.nextInt(30) == 0;
    List<Long> times = Stream.generate(() -> untimed ? NO_TIME : record()).limit(length).toList();
    Form form = inProcess ? anyOf(Form.values()) : Form.ARRAY;
    return new ManagerStep(Op.BATCH, clock, times, form);
  }

  private int length() {
    int kind = random.nextInt(200);
    if (kind < 2) {
      return random.nextInt(1_000, inProcess ? 9_000 : 2_100);
    }
    return kind < 20 ? (8 << random.nextInt(6)) + random.nextInt(-1, 3) : random.nextInt(8);
  }

  private long record() {
    time = moved(time, random.nextLong(pace + 1));
    long record = random.nextInt(1_000) < oddPerThousand ? odd() : time;
    model.update(record);
    return record;
  }

  private long odd() {
    return switch (random.nextInt(9)) {
      case 0 -> NO_TIME;
      case 1, 2 -> near(watermark());
      case 3 -> near(moved(moved(watermark(), setup.maxLateness()), setup.minAdvance()));
      case 4 -> near(setup.guarded() ? Math.max(NO_TIME + 1, model.futureLimit(clock)) : time);
      case 5 -> near(leaps ? Times.landmark(random) : time);
      case 6 -> moved(watermark(), -random.nextLong(100 * pace));
      default -> moved(time, -random.nextLong(20 * pace));
    };
  }

  private long watermark() {
    return model.currentWatermark() == NO_TIME ? time : model.currentWatermark();
  }

  private long near(long edge) {
    return moved(edge, random.nextInt(-1, 2));
  }
}
