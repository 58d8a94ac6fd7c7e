package io.tidemark.conformance.strategy;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.CheckResult;
import io.tidemark.conformance.PartResult;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Search;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.Violation;
import io.tidemark.conformance.Watchdog;
import io.tidemark.conformance.manager.ManagerAnswer;
import io.tidemark.conformance.manager.ManagerExaminer;
import io.tidemark.conformance.manager.ManagerSetup;
import io.tidemark.conformance.manager.ManagerStep;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.plugin.PluginException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The whole check of one strategy: cases on one thread, then threads, then the finer units. */
public final class StrategyCheck {
  private static final String THREADS_PART = "threads";
  private static final int CASES_PER_ROUND = 20;

  private final String name;
  private final StrategyFactory factory;
  private final boolean approximate;
  private final Search search;
  private final Watchdog watchdog;

  /** Creates the check, which runs once. */
  public StrategyCheck(String name, StrategyFactory factory, boolean approximate, Search search) {
    this.name = name;
    this.factory = factory;
    this.approximate = approximate;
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
      ManagerExaminer examiner = new ManagerExaminer(this::start, approximate);
      List<PartResult> parts = new ArrayList<>(List.of(examiner.checkStrategy(search)));
      List<String> unsupported = new ArrayList<>();
      List<String> warnings = new ArrayList<>();
      if (parts.get(0).passed()) {
        parts.add(checkThreads());
      }
      if (parts.stream().allMatch(PartResult::passed)) {
        if (!everyUnit && refusesFinerUnits()) {
          unsupported.add(ManagerExaminer.UNITS_PART);
        } else {
          PartResult units = examiner.checkUnits(search);
          if (units.passed() || everyUnit) {
            parts.add(units);
          } else {
            warnings.add("it is right only in milliseconds; --time-units shows a case");
          }
        }
      }
      return new CheckResult(name, approximate, parts, unsupported, warnings, false);
    }
  }

  private Function<ManagerStep, ManagerAnswer> start(ManagerSetup setup) {
    StrategyRun run = watched(() -> new StrategyRun(factory, setup.config()));
    return step -> watched(() -> run.apply(step));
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
  private PartResult checkThreads() {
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
        watched(
            () -> {
              new ThreadRound(factory, approximate, setup).run(threads, batches, random.split());
              return true;
            });
      } catch (Breach breach) {
        List<String> steps =
            List.of(setup.words(), threads + " threads, each with " + batches + " batches");
        String origin = "round " + (round + 1) + " of seed " + search.seed();
        Violation violation =
            new Violation(breach, origin, steps, List.of(), "a race does not repeat step by step");
        return new PartResult(THREADS_PART, round, violation);
      }
    }
    return new PartResult(THREADS_PART, rounds, null);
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
}
