package io.tidemark.workloads.freshness;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.advise.Advisor;
import io.tidemark.workloads.generate.EventStream;
import io.tidemark.workloads.replay.internal.ReplayClock;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Measures late records and watermark lag on one stream, for the adaptive strategies, any others
 * and every fixed bound. Each strategy gets one timed record a batch, on a manager of its own for
 * each partition. Memory does not grow with the stream: disorders go to a temporary file, which
 * {@link #close} removes. An instance belongs to one thread at a time.
 */
public final class FreshnessMeter implements Closeable {
  private record Probes(ReplayClock clock, List<LagProbe> bySubject) {}

  private final WatermarkConfig config;
  private final BigDecimal lateShare;
  private final Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
  private final List<Probes> partitions = new ArrayList<>();
  private final Advisor fixedBounds = new Advisor();
  private final BatchResult result = new BatchResult();
  private final long[] record = new long[1];
  private long timed;

  /**
   * Starts before the first record.
   *
   * @param config its future guard is not applied: give a future record as one without a time
   * @param others by name, to be measured beside the adaptive strategies
   * @throws IllegalArgumentException if the share is not above 0 and below 1
   */
  public FreshnessMeter(
      WatermarkConfig config, BigDecimal lateShare, Map<String, ? extends StrategyFactory> others) {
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
    try (FreshnessMeter meter = new FreshnessMeter(config, lateShare, others)) {
      for (int i = 0; i < stream.size(); i++) {
        meter.add(0, stream.times()[i], stream.arrivals()[i]);
      }
      return meter.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Takes the next record of a partition, counted from 0. Either time may be {@code NO_TIME}.
   *
   * @throws UncheckedIOException if the temporary file fails
   */
  public void add(int partition, long time, long arrival) {
    while (partition >= partitions.size()) {
      partitions.add(newProbes(partitions.size()));
    }
    Probes probes = partitions.get(partition);
    probes.clock.see(time, arrival);
    if (time == NO_TIME) {
      return;
    }
    record[0] = time;
    for (LagProbe probe : probes.bySubject) {
      probe.add(record, probes.clock.newest(), result);
    }
    try {
      fixedBounds.add(partition, time);
      timed++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Probes newProbes(int id) {
    ReplayClock clock = new ReplayClock();
    Function<StrategyFactory, LagProbe> probe =
        factory -> new LagProbe(factory, new WatermarkManager(id, config, clock, warning -> {}));
    return new Probes(clock, subjects.values().stream().map(probe).toList());
  }

  /** Returns the figures, after the last record. They are all 0 if no record had a time. */
  public Freshness finish() throws IOException {
    List<Freshness.Point> points = new ArrayList<>();
    for (String name : subjects.keySet()) {
      List<LagProbe> probes = probesOf(points.size());
      long late = probes.stream().mapToLong(probe -> probe.late).sum();
      double lag = probes.stream().mapToDouble(probe -> probe.totalLag).sum();
      points.add(
          new Freshness.Point(name, late, lag / (double) Math.max(1, timed), matchingBound(late)));
    }
    long cap = config.maxLatenessUnits();
    double share = lateShare.doubleValue();
    if (timed == 0) {
      return new Freshness(share, 0, 0, cap, 0, 0, new Bound(0, 0), points, List.of());
    }
    Advice best = fixedBounds.advise(lateShare);
    return new Freshness(
        share,
        timed,
        best.allowedLate(),
        cap,
        fixedBounds.lateAt(cap),
        probesOf(0).stream().mapToLong(probe -> probe.atCap).sum(),
        best.bound(),
        points,
        best.curve());
  }

  private List<LagProbe> probesOf(int subject) {
    return partitions.stream().map(probes -> probes.bySubject.get(subject)).toList();
  }

  private long matchingBound(long late) throws IOException {
    if (timed == 0) {
      return 0;
    }
    // Rounded up, so that the share allows just that many again.
    BigDecimal share =
        BigDecimal.valueOf(late)
            .divide(BigDecimal.valueOf(timed), new MathContext(30, RoundingMode.UP));
    return fixedBounds.advise(share).bound().maxLatenessMillis();
  }

  @Override
  public void close() throws IOException {
    fixedBounds.close();
  }
}
