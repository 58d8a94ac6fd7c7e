package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.CheckResult.Violation;
import io.tidemark.conformance.ManagerStep.Answer;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.plugin.PluginException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** The whole check of one strategy: cases on one thread, then threads, then the finer units. */
public final class StrategyCheck {
  private static final String THREADS_PART = "threads";
  private static final String UNITS_PART = "time-units";
  private static final int CASES_PER_ROUND = 20;

  private final String name;
  private final StrategyFactory factory;
  private final String heldTo;
  private final Search search;
  private final Watchdog watchdog;

  /** Creates the check, which runs once. {@link CheckResult} tells what it can be held to. */
  public StrategyCheck(String name, StrategyFactory factory, String heldTo, Search search) {
    this.name = name;
    this.factory = factory;
    this.heldTo = heldTo;
    this.search = search;
    this.watchdog = new Watchdog(search.timeout());
  }

  /**
   * Runs the parts up to the first that fails.
   *
   * @param everyUnit whether a strategy fails, and is not just warned of, if it works only in
   *     milliseconds, as nearly all users' times do
   */
  public CheckResult run(boolean everyUnit) {
    try (watchdog) {
      ManagerExaminer examiner = new ManagerExaminer(this::start, heldTo);
      List<Part> parts = new ArrayList<>(List.of(examiner.check(search, true)));
      List<String> unsupported = new ArrayList<>();
      List<String> warnings = new ArrayList<>();
      if (parts.get(0).passed()) {
        parts.add(checkThreads());
      }
      if (parts.stream().allMatch(Part::passed)) {
        if (!everyUnit && refusesFinerUnits()) {
          unsupported.add(UNITS_PART);
        } else {
          Part units = search.run(UNITS_PART, examiner, search.random(StrategyCheck::inAFinerUnit));
          if (units.passed() || everyUnit) {
            parts.add(units);
          } else {
            warnings.add("it is right only in milliseconds; --time-units shows a case");
          }
        }
      }
      return new CheckResult(name, heldTo, parts, unsupported, warnings, false);
    }
  }

  private Function<ManagerStep, Answer> start(ManagerSetup setup) {
    StrategyRun run = watched(() -> new StrategyRun(factory, setup.config()));
    return step -> watched(() -> run.apply(step));
  }

  private static ManagerScript inAFinerUnit(RandomGenerator random) {
    TimeUnit unit = random.nextInt(2) == 0 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
    return new RandomBatches(random, unit, true).script();
  }

  private boolean refusesFinerUnits() {
    WatermarkConfig config = WatermarkConfig.defaults().withTimeUnit(TimeUnit.MICROSECONDS);
    try {
      watched(() -> factory.create(new WatermarkManager(0, config)));
      return false;
    } catch (Breach refusal) {
      return true;
    }
  }

  /** A race cannot be shrunk, so the rounds start small and grow. */
  private Part checkThreads() {
    SplittableRandom random = new SplittableRandom(search.seed());
    int rounds = 5 + search.cases() / CASES_PER_ROUND;
    for (int round = 0; round < rounds; round++) {
      int threads = 2 + round % 3;
      int batches = 2 << Math.min(round, 6);
      ManagerSetup setup =
          new ManagerSetup(
              Times.oneOf(random, 0, 10, 500),
              Times.oneOf(random, 0, 0, 7, 100),
              round % 2 == 0 ? 0 : ManagerSetup.OFF,
              LatePolicy.DROP,
              MILLISECONDS);
      try {
        watched(() -> new ThreadRound(setup).run(threads, batches, random.split())).judgeTheEnd();
      } catch (Breach breach) {
        List<String> steps =
            List.of(setup.words(), threads + " threads, each with " + batches + " batches");
        String origin = "round " + (round + 1) + " of seed " + search.seed();
        Violation violation =
            new Violation(breach, origin, steps, List.of(), "a race does not repeat step by step");
        return new Part(THREADS_PART, round, violation);
      }
    }
    return new Part(THREADS_PART, rounds, null);
  }

  private <T> T watched(Callable<T> code) {
    return watchdog.call(
        () -> {
          try {
            return code.call();
          } catch (ExecutionException onAWriter) {
            throw breach(onAWriter.getCause() == null ? onAWriter : onAWriter.getCause());
          } catch (Throwable thrown) {
            throw breach(thrown);
          }
        });
  }

  private Breach breach(Throwable thrown) {
    if (thrown instanceof Breach breach) {
      return breach;
    }
    String words = PluginException.threw("strategy '" + name + "'", thrown).getMessage();
    return new Breach(Rule.NO_EXCEPTION, "the call", "a result", String.valueOf(words));
  }

  /** Several threads on one manager, each with its own strategy and its own part of one stream. */
  private final class ThreadRound {
    private static final long CLOCK = 1_000_000_000;
    private static final long FAR_FUTURE = 3 * CLOCK;

    private final boolean approximate = !heldTo.equals(Strategies.PER_RECORD);
    private final ManagerSetup setup;
    private final WatermarkManager manager;
    private final AtomicLong streamTime = new AtomicLong(1_000_000);
    private final LongAccumulator greatestTime = new LongAccumulator(Math::max, NO_TIME);
    private final LongAdder late = new LongAdder();
    private final LongAdder future = new LongAdder();

    ThreadRound(ManagerSetup setup) {
      this.setup = setup;
      // Giving way in the middle of a batch makes threads overlap even on one core.
      this.manager =
          new WatermarkManager(0, setup.config(), () -> afterOthers(CLOCK), warning -> {});
    }

    ThreadRound run(int threads, int batches, SplittableRandom random)
        throws InterruptedException, ExecutionException {
      Phaser start = new Phaser(threads);
      List<CompletableFuture<?>> writers = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        BatchStrategy strategy = factory.create(manager);
        SplittableRandom own = random.split();
        Runnable writer = () -> write(strategy, batches, own, start);
        writers.add(CompletableFuture.runAsync(writer, task -> Watchdog.daemon(task).start()));
      }
      for (CompletableFuture<?> writer : writers) {
        writer.get();
      }
      return this;
    }

    private void write(BatchStrategy strategy, int batches, SplittableRandom random, Phaser start) {
      start.arriveAndAwaitAdvance();
      BatchResult result = new BatchResult();
      for (int batch = 0; batch < batches; batch++) {
        long[] times = batch(random);
        long before = manager.currentWatermark();
        strategy.process(times, 0, times.length, result);
        long after = manager.currentWatermark();
        for (int i = 0; i < times.length; i++) {
          judge(times[i], result.isLate(i), before, after);
        }
        late.add(result.lateCount());
      }
      strategy.flush(result);
    }

    private long[] batch(SplittableRandom random) {
      long[] times = new long[random.nextInt(1, random.nextInt(8) == 0 ? 1_000 : 40)];
      long first = streamTime.getAndAdd(times.length);
      for (int i = 0; i < times.length; i++) {
        int kind = random.nextInt(50);
        if (kind == 0) {
          times[i] = NO_TIME;
        } else if (kind == 1 && setup.maxFutureSkew() != ManagerSetup.OFF) {
          times[i] = FAR_FUTURE;
          future.increment();
        } else {
          times[i] = first + i - (kind < 15 ? random.nextLong(2 * setup.maxLateness() + 10) : 0);
          greatestTime.accumulate(times[i]);
        }
      }
      return times;
    }

    /** Whatever the others did, W stood between these two while the record was judged. */
    private void judge(long time, boolean isLate, long before, long after) {
      boolean mayBeLate = time != NO_TIME && time != FAR_FUTURE && time < after;
      if (isLate ? !mayBeLate : mayBeLate && time < before && !approximate) {
        String between = Times.words(before) + " to " + Times.words(after);
        throw new Breach(
            Rule.SHARED_MANAGER,
            "the record "
                + Times.words(time)
                + ", in a batch that saw the watermark go from "
                + between,
            isLate ? "on time" : "late",
            isLate ? "late" : "on time");
      }
    }

    void judgeTheEnd() {
      Rule rule = Rule.SHARED_MANAGER;
      Breach.unlessEqual(rule, "the late count", late.sum(), manager.metrics().late());
      Breach.unlessEqual(rule, "the future count", future.sum(), manager.metrics().future());
      long most = approximate ? CLOCK : Times.moved(greatestTime.get(), -setup.maxLateness());
      long least = approximate ? NO_TIME : Times.moved(most, -setup.minAdvance());
      long watermark = manager.currentWatermark();
      if (watermark < least || watermark > most) {
        String range =
            (least == NO_TIME ? "at most " : "from " + least + " to ") + Times.words(most);
        throw new Breach(rule, "the final watermark", range, Times.words(watermark));
      }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only a hint: nothing depends on it being taken.
    private static long afterOthers(long value) {
      Thread.yield();
      return value;
    }
  }
}
