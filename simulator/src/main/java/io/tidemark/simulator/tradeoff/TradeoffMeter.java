package io.tidemark.simulator.tradeoff;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.Parameter;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Parallel;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.ReplayClock;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.engine.PolicyModel;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.Losses;
import io.tidemark.simulator.loss.NeedLog;
import io.tidemark.simulator.loss.RoundBounds;
import io.tidemark.simulator.loss.Target;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Replays a stream through policies, and scores each against the fixed bound with the same loss.
 * Any thread may call it, and it uses all cores.
 */
public final class TradeoffMeter {
  /** The shares of lost records at which a sweep has the least fixed bound. */
  public static final List<Double> LOSSES = List.of(0.0, 0.001, 0.01);

  private record Setting(StrategyProvider policy, double value) {}

  private record Run(PolicyModel model, Outcome outcome) {}

  private final Records records;
  private final Job job;
  private final long tickMillis;
  private final SpillFile file;
  private final NeedLog toBeOnTime;
  private final NeedLog toBeKept;
  private final Map<Long, Optional<WindowCounts>> underFixed = new ConcurrentHashMap<>();

  private TradeoffMeter(Records records, Job job, long tickMillis, SpillFile file) {
    this.file = file;
    this.records = records;
    this.job = job.withIntervalFor(records);
    Job flink = Job.of(Engine.FLINK, null).withEmitIntervalMillis(tickMillis);
    this.tickMillis = flink.withIntervalFor(records).emitIntervalMillis();
    toBeOnTime = Losses.of(records, job.withWindows(null), key -> true, file).needs();
    toBeKept =
        job.windows() == null ? toBeOnTime : Losses.of(records, job, key -> true, file).needs();
  }

  /**
   * Measures each policy at each value of its parameter, with a minAdvance of 0.
   *
   * @param streams one, or several of one kind; the first decides which bounds are tried on all
   * @param job Tidemark's, with or without windows
   * @param tickMillis 0 for a tick after each record, or {@link Job#USUAL_INTERVAL} for Flink's
   * @param capMillis the greatest bound to try, and the maxLateness of the other policies; if
   *     empty, 60 s or twice the bound for 0.1% late
   * @param progress hears, on any thread, how many streams are done, with the fraction of the next
   */
  public static List<Tradeoff> sweep(
      Iterable<Records> streams,
      Job job,
      long tickMillis,
      List<? extends StrategyProvider> policies,
      OptionalLong capMillis,
      DoubleConsumer progress) {
    Job everyStep = job.withConfig(job.config().withMinAdvance(Duration.ZERO));
    List<Tradeoff> found = new ArrayList<>();
    List<Setting> settings = new ArrayList<>();
    AtomicInteger done = new AtomicInteger();
    for (Records stream : streams) {
      try (SpillFile file = new SpillFile()) {
        TradeoffMeter meter = new TradeoffMeter(stream, everyStep, tickMillis, file);
        long cap =
            found.isEmpty() ? capMillis.orElseGet(meter::suitableCap) : found.get(0).capMillis();
        if (found.isEmpty()) {
          settings.addAll(meter.settings(policies, cap));
        }
        List<Point> points =
            Parallel.map(
                settings,
                setting -> {
                  Point point = meter.point(setting, meter.run(setting, cap));
                  progress.accept((double) done.incrementAndGet() / settings.size());
                  return point;
                });
        found.add(new Tradeoff(meter.toBeOnTime.records(), cap, points));
      }
    }
    return found;
  }

  /** Measures the adaptive strategies, and any others, at one target and under the job's config. */
  public static LateAgainstLag atShare(
      Records records, Job job, BigDecimal share, List<? extends StrategyProvider> others) {
    try (SpillFile file = new SpillFile()) {
      Job plain = job.withWindows(null);
      return new TradeoffMeter(records, plain, Job.USUAL_INTERVAL, file).atShare(share, others);
    }
  }

  private long suitableCap() {
    long needed = leastBound(toBeOnTime, Collections.min(Parameter.LATE_SHARE.values()));
    return Math.max(WatermarkConfig.defaults().maxLatenessUnits(), EventTime.plus(needed, needed));
  }

  private List<Setting> settings(List<? extends StrategyProvider> policies, long cap) {
    List<Double> bounds =
        LongStream.of(bounds()).filter(bound -> bound <= cap).asDoubleStream().boxed().toList();
    List<Setting> settings = new ArrayList<>();
    for (StrategyProvider policy : policies) {
      Parameter parameter = policy.parameter();
      (parameter.isMaxLateness() ? bounds : parameter.values())
          .stream().distinct().forEach(value -> settings.add(new Setting(policy, value)));
    }
    return settings;
  }

  /** Round bounds, the least for each share, and some that suit a policy that goes by the clock. */
  private long[] bounds() {
    NeedLog skews = new NeedLog(file);
    ReplayClock clock = new ReplayClock();
    for (Block block : records) {
      for (int i = 0; i < block.size; i++) {
        clock.see(block.times[i], block.arrivals[i]);
        if (block.times[i] != NO_TIME) {
          skews.add(Math.max(0, Disorder.difference(clock.getAsLong(), block.times[i])));
        }
      }
    }
    LongStream.Builder bounds = LongStream.builder();
    Parameter.LATE_SHARE.values().forEach(share -> bounds.add(leastBound(toBeOnTime, share)));
    LOSSES.forEach(share -> bounds.add(leastBound(toBeKept, share)));
    DoubleStream.of(0.001, 0.01, 0.1).forEach(share -> bounds.add(leastBound(skews, share)));
    RoundBounds.round().filter(bound -> bound < toBeOnTime.max()).forEach(bounds);
    return RoundBounds.join(bounds.build(), 0);
  }

  private LateAgainstLag atShare(BigDecimal share, List<? extends StrategyProvider> others) {
    List<Setting> settings = new ArrayList<>();
    for (StrategyProvider policy :
        Stream.concat(Baselines.ADAPTIVE.stream(), others.stream()).toList()) {
      boolean aims = policy.parameter().equals(Parameter.LATE_SHARE);
      settings.add(
          new Setting(policy, aims ? share.doubleValue() : policy.parameter().usual(job.config())));
    }
    long cap = job.boundMillis();
    List<PolicyModel> models = Parallel.map(settings, setting -> run(setting, cap).model);
    List<LateAgainstLag.Point> points = new ArrayList<>();
    for (PolicyModel model : models) {
      String name = settings.get(points.size()).policy.name();
      long matching = toBeOnTime.leastBound(model.late());
      points.add(new LateAgainstLag.Point(name, model.late(), meanLag(model), matching));
    }
    long timed = toBeOnTime.records();
    long allowed = new Target(share).allowedOf(timed);
    long best = toBeOnTime.leastBound(allowed);
    return new LateAgainstLag(
        share.doubleValue(),
        timed,
        allowed,
        cap,
        toBeOnTime.lostAt(cap),
        models.get(0).recordsAtCap(),
        new Bound(best, toBeOnTime.lostAt(best)),
        points,
        timed == 0 ? List.of() : toBeOnTime.curve(best));
  }

  private Run run(Setting setting, long cap) {
    StrategyProvider policy = setting.policy;
    Job bounded =
        job.withBoundMillis(policy.parameter().isMaxLateness() ? (long) setting.value : cap);
    StrategyFactory factory = manager -> policy.create(manager, setting.value);
    long tick = Baselines.ignoresTicks(policy) ? PolicyModel.NO_TICKS : tickMillis;
    PolicyModel model =
        new PolicyModel(policy.name(), factory, bounded, records.partitions(), tick);
    return new Run(model, Simulation.run(records, bounded, model, key -> true));
  }

  private Point point(Setting setting, Run run) {

    long late = run.model.late();
    double lag = meanLag(run.model);
    // Without a watermark there is no telling how far it lags.
    Double lagScore =
        10 * run.model.recordsWithoutWatermark() > toBeOnTime.records()
            ? null
            : Tradeoff.score(lag, (double) toBeOnTime.leastBound(late), late, toBeOnTime.lostAt(0));
    Outcome outcome = run.outcome;
    Optional<WindowCounts> counts = outcome.windows();
    Optional<WindowCounts> waited = counts.filter(all -> !Double.isNaN(all.waitMeanMillis()));
    return new Point(
        setting.policy.name(),
        setting.policy.parameter().name(),
        setting.value,
        late,
        lag,
        lagScore,
        job.windows() == null ? null : Long.valueOf(outcome.lost()),
        counts.map(WindowCounts::closed).orElse(null),
        waited.filter(all -> all.closed() > 0).map(WindowCounts::delayMeanMillis).orElse(null),
        outcome.delayMillis(50).orElse(null),
        outcome.delayMillis(99).orElse(null),
        waited.map(WindowCounts::waitMeanMillis).orElse(null),
        waited.flatMap(all -> score(all.waitMeanMillis(), outcome.lost())).orElse(null));
  }

  private Optional<Double> score(double wait, long lost) {
    return underFixed
        .computeIfAbsent(
            toBeKept.leastBound(lost),
            bound -> run(new Setting(Baselines.FIXED, (double) bound), 0).outcome.windows())
        .map(fixed -> Tradeoff.score(wait, fixed.waitMeanMillis(), lost, toBeKept.lostAt(0)));
  }

  private double meanLag(PolicyModel model) {
    return model.totalLag() / (double) Math.max(1, toBeOnTime.records());
  }

  private static long leastBound(NeedLog needs, double share) {
    return needs.leastBound(new Target(BigDecimal.valueOf(share)).allowedOf(needs.records()));
  }
}
