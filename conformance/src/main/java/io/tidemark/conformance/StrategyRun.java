package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tidemark.conformance.ManagerStep.Answer;
import io.tidemark.conformance.ManagerStep.Form;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Takes a strategy through one case, and watches how it behaves. */
final class StrategyRun {
  private static final int NOT_ENDED = Integer.MIN_VALUE;

  /** Stands around a slice with either sign, so that reading it moves W or finds a late record. */
  private static final long STRAY = 7_777_777;

  private final StrategyFactory factory;
  private final WatermarkConfig config;
  private final BatchResult result = new BatchResult();

  /** The one in use, and after a switch the other. */
  private final List<BatchStrategy> strategies = new ArrayList<>();

  private WatermarkManager manager;
  private long clock;
  private int clockReads;

  StrategyRun(StrategyFactory factory, WatermarkConfig config) {
    this.factory = factory;
    this.config = config;
    this.manager = new WatermarkManager(0, config, this::readClock, warning -> {});
    strategies.add(create());
  }

  Answer apply(ManagerStep step) {
    List<Integer> late = List.of();
    switch (step.op()) {
      case BATCH -> {
        boolean setBack = step.clock() < clock;
        clock = step.clock();
        if (setBack) {
          manager.readFutureLimit(); // A strategy need not notice that by itself.
        }
        late = judge(step.times().size(), () -> give(step.times(), step.form()));
      }
      case FLUSH -> late = judge(0, () -> strategies.get(0).flush(result));
      case ADVANCE -> manager.advanceTo(step.times().get(0));
      case RESET -> manager.resetMetrics();
      case RESTORE -> restore();
      case SWITCH -> {
        if (strategies.size() == 1) {
          strategies.add(create());
        }
        Collections.reverse(strategies);
      }
    }
    return new Answer(late, manager.metrics());
  }

  private List<Integer> judge(int records, Runnable call) {
    long futureBefore = manager.metrics().future();
    clockReads = 0;
    result.end(NOT_ENDED, 0, 0);
    call.run();
    if (result.updates() == NOT_ENDED) {
      throw new Breach(Rule.RESULT, "its result", "a call of result.end(...)", "none");
    }
    Breach.unlessEqual(Rule.RESULT, "the size of its result", records, result.size());
    List<Integer> late = IntStream.range(0, records).filter(result::isLate).boxed().toList();
    Breach.unlessEqual(Rule.RESULT, "its calls of markLate", late.size(), result.lateCount());
    if (clockReads > 1) {
      throw new Breach(Rule.CLOCK_ONCE, "the readings of the clock", "at most 1", clockReads);
    }
    long future = manager.metrics().future() - futureBefore;
    if (result.futureCount() != future) {
      String counted = future + ", as the manager counted";
      throw new Breach(Rule.RESULT, "its future count", counted, result.futureCount());
    }
    if (result.advances() < 0 || result.advances() > result.updates()) {
      String most = "from 0 to its " + result.updates() + " updates";
      throw new Breach(Rule.RESULT, "its count of advances", most, result.advances());
    }
    return late;
  }

  private BatchStrategy create() {
    return Objects.requireNonNull(factory.create(manager), "create() returned null");
  }

  // The counters are carried over too, so that a judge need not know of the new manager.
  private void restore() {
    List<long[]> states = strategies.stream().map(BatchStrategy::saveState).toList();
    WatermarkMetrics saved = manager.metrics();
    manager = new WatermarkManager(0, config, this::readClock, warning -> {});
    manager.advanceTo(saved.watermark());
    manager.noteEventTime(saved.lastEventTime());
    manager.countLate(Math.toIntExact(saved.late()));
    manager.countFuture(Math.toIntExact(saved.future()));
    strategies.clear();
    for (long[] state : states) {
      BatchStrategy restored = create();
      restored.restoreState(state);
      strategies.add(restored);
    }
  }

  private long readClock() {
    clockReads++;
    return clock;
  }

  /** Gives the strategy a batch in its form, and sees that the batch is only read. */
  @SuppressWarnings("JdkObsolete") // Lists without random access take a path of their own.
  private void give(List<Long> times, Form form) {
    BatchStrategy strategy = strategies.get(0);
    int size = times.size();
    int margin = form == Form.ARRAY ? 0 : 2 + size % 7;
    long[] array = new long[size + 2 * margin];
    Arrays.setAll(array, i -> i < margin || i >= margin + size ? stray(i) : times.get(i - margin));
    switch (form) {
      case ARRAY, SLICE -> {
        long[] given = array.clone();
        strategy.process(given, margin, size, result);
        if (!Arrays.equals(array, given)) {
          throw new Breach(
              Rule.INPUT_UNCHANGED, "the times afterwards", words(array), words(given));
        }
      }
      case LIST -> asList(times, new ArrayList<>());
      case LINKED_LIST -> asList(times, new LinkedList<>());
      // The buffers are read-only, so a column needs no check that it is unchanged.
      case LONG_BUFFER ->
          strategy.process(
              new TimeColumn().wrap(LongBuffer.wrap(array).asReadOnlyBuffer(), margin, size),
              result);
      case BYTE_BUFFER -> strategy.process(asBytes(array, margin, size), result);
    }
  }

  /** An untimed record is a null here, and a stray time lies under it. */
  private static TimeColumn asBytes(long[] array, int margin, int size) {
    ByteBuffer values = ByteBuffer.allocate(array.length * Long.BYTES).order(LITTLE_ENDIAN);
    BitSet valid = new BitSet();
    for (int i = 0; i < array.length; i++) {
      valid.set(i, array[i] != NO_TIME);
      values.putLong(i * Long.BYTES, valid.get(i) ? array[i] : stray(i));
    }
    ByteBuffer readOnly = values.asReadOnlyBuffer().order(LITTLE_ENDIAN);
    return new TimeColumn()
        .wrap(readOnly, margin, size, ByteBuffer.wrap(valid.toByteArray()), margin);
  }

  private static long stray(int index) {
    return index % 2 == 0 ? STRAY : -STRAY;
  }

  private static String words(long[] times) {
    return Times.words(LongStream.of(times).boxed().toList());
  }

  /** Each record is its own index, which shows the order in which times are asked for. */
  private void asList(List<Long> times, List<Integer> records) {
    List<Integer> inOrder = IntStream.range(0, times.size()).boxed().toList();
    records.addAll(inOrder);
    List<Integer> asked = new ArrayList<>();
    strategies
        .get(0)
        .process(
            records,
            record -> {
              asked.add(record);
              return times.get(record);
            },
            result);
    Breach.unlessEqual(Rule.INPUT_UNCHANGED, "the list's records afterwards", inOrder, records);
    Breach.unlessEqual(Rule.TIME_OF_ONCE, "the records that it asked", inOrder, asked);
  }
}
