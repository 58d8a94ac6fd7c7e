package io.tidemark.simulator.freshness;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Observer;
import io.tidemark.simulator.ReplayClock;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.NeedLog;
import io.tidemark.simulator.loss.Target;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Measures late records and watermark lag on one stream, for the adaptive strategies, any others
 * and every fixed bound. Each strategy gets one timed record a batch, on a manager of its own for
 * each partition. An instance belongs to one thread, and serves one replay.
 */
public final class FreshnessMeter implements Observer {
  private record Probes(ReplayClock clock, List<LagProbe> bySubject) {}

  private final WatermarkConfig config;
  private final BigDecimal lateShare;
  private final Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
  private final List<Probes> partitions = new ArrayList<>();
  private final NeedLog disorders;
  private final BatchResult result = new BatchResult();
  private final long[] record = new long[1];

  /**
   * Starts before the first record.
   *
   * @param file takes each record's disorder, and must stay open until {@link #finish}
   * @param others by name, to be measured beside the adaptive strategies
   * @throws IllegalArgumentException if the share is not above 0 and below 1
   */
  public FreshnessMeter(
      WatermarkConfig config,
      BigDecimal lateShare,
      Map<String, ? extends StrategyFactory> others,
      SpillFile file) {
    disorders = new NeedLog(file);
    this.config = config.requireMillis("A replay").withoutMaxFutureSkew();
    this.lateShare = lateShare;
    StrategySettings settings = StrategySettings.defaults().withLateShare(lateShare.doubleValue());
    Strategies.adaptiveNames().forEach(n -> subjects.put(n, Strategies.factory(n, settings)));
    others.forEach(subjects::putIfAbsent);
  }

  /** Measures a stream of one partition. */
  public static Freshness measure(
      EventStream stream,
      WatermarkConfig config,
      BigDecimal lateShare,
      Map<String, ? extends StrategyFactory> others) {
    try (SpillFile file = new SpillFile()) {
      FreshnessMeter meter = new FreshnessMeter(config, lateShare, others, file);
      Simulation.run(stream.records(), Job.reference(meter.config, Job.DEFAULT_BATCH_SIZE), meter);
      return meter.finish();
    }
  }

  @Override
  public void observe(Block block, BlockOutcome outcome) {
    for (int i = 0; i < block.size; i++) {
      while (block.partition(i) >= partitions.size()) {
        partitions.add(newProbes(partitions.size()));
      }
      Probes probes = partitions.get(block.partition(i));
      record[0] = outcome.times[i];
      probes.clock.see(record[0], block.arrivals[i]);
      if (record[0] != NO_TIME) {
        for (LagProbe probe : probes.bySubject) {
          probe.add(record, probes.clock.newest(), result);
        }
        disorders.add(Disorder.difference(probes.clock.newest(), record[0]));
      }
    }
  }

  private Probes newProbes(int id) {
    ReplayClock clock = new ReplayClock();
    Function<StrategyFactory, LagProbe> probe =
        factory -> new LagProbe(factory, new WatermarkManager(id, config, clock, warning -> {}));
    return new Probes(clock, subjects.values().stream().map(probe).toList());
  }

  /** Returns the figures, after the last record. They are all 0 if no record had a time. */
  public Freshness finish() {
    long timed = disorders.records();
    List<Freshness.Point> points = new ArrayList<>();
    for (String name : subjects.keySet()) {
      List<LagProbe> probes = probesOf(points.size());
      long late = probes.stream().mapToLong(probe -> probe.late).sum();
      double lag = probes.stream().mapToDouble(probe -> probe.totalLag).sum();
      points.add(
          new Freshness.Point(
              name, late, lag / (double) Math.max(1, timed), disorders.leastBound(late)));
    }
    long cap = config.maxLatenessUnits();
    double share = lateShare.doubleValue();
    if (timed == 0) {
      return new Freshness(share, 0, 0, cap, 0, 0, new Bound(0, 0), points, List.of());
    }
    long allowed = new Target(lateShare).allowedOf(timed);
    long best = disorders.leastBound(allowed);
    return new Freshness(
        share,
        timed,
        allowed,
        cap,
        disorders.lostAt(cap),
        probesOf(0).stream().mapToLong(probe -> probe.atCap).sum(),
        new Bound(best, disorders.lostAt(best)),
        points,
        disorders.curve(best));
  }

  private List<LagProbe> probesOf(int subject) {
    return partitions.stream().map(probes -> probes.bySubject.get(subject)).toList();
  }
}
