package io.tidemark.jmh.experiment;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.results.RunResult.Counterexample;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Replays a run's streams through every subject that aims at the reference's verdicts. Safe from
 * any thread.
 */
public final class Replays {
  private record Missed(long time, long clock) {}

  private Replays() {}

  /** Finds what each gets wrong. {@code workload} and {@code lateRate} only label the entry. */
  public static StreamFidelity fidelity(
      String workload,
      double lateRate,
      EventStream stream,
      int batchSize,
      WatermarkConfig config,
      StrategySettings settings,
      Plugins plugins) {
    Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
    Subjects.judges().forEach(name -> subjects.put(name, Subjects.forReplay(name, settings)));
    plugins.all().stream()
        .filter(plugin -> !plugin.isApproximate())
        .forEach(plugin -> subjects.put(plugin.name(), plugin));
    Fidelity found = FidelityMeter.measure(stream.records(), config, batchSize, subjects);
    List<Judged> judged = new ArrayList<>();
    subjects.forEach(
        (name, subject) -> {
          StrategyFidelity figures = found.strategy(name);
          boolean missed = figures.missedLate() != 0;
          judged.add(
              new Judged(
                  name,
                  figures.late(),
                  figures.extraLate(),
                  figures.missedLate(),
                  figures.wronglyLate(),
                  figures.updates(),
                  figures.advances(),
                  figures.batches(),
                  figures.lagMeanMillis(),
                  figures.lagP99Millis(),
                  figures.lagMaxMillis(),
                  missed ? detectionDelay(subject, stream, batchSize, config) : 0));
        });
    return new StreamFidelity(
        workload, batchSize, lateRate, found.records(), found.outOfOrder(), judged);
  }

  /**
   * Returns the longest clock time after a late record that a strategy let pass until its watermark
   * overtakes that record. A wait that the stream cuts off counts so far.
   */
  static long detectionDelay(
      StrategyFactory factory, EventStream stream, int batchSize, WatermarkConfig config) {
    long[] clocks = Streams.batchClocks(stream, batchSize);
    long[] now = new long[1];
    WatermarkManager manager = new WatermarkManager(0, config, () -> now[0]);
    BatchStrategy subject = factory.create(manager);
    BatchStrategy reference = new PerRecordStrategy(new WatermarkManager(0, config, () -> now[0]));
    BatchResult actual = new BatchResult();
    BatchResult expected = new BatchResult();
    PriorityQueue<Missed> waiting = new PriorityQueue<>(Comparator.comparingLong(Missed::time));
    long longest = 0;
    for (int batch = 0; batch < clocks.length; batch++) {
      now[0] = clocks[batch];
      int from = batch * batchSize;
      int length = Math.min(batchSize, stream.size() - from);
      subject.process(stream.times(), from, length, actual);
      reference.process(stream.times(), from, length, expected);
      for (int i = expected.nextLate(0); i >= 0; i = expected.nextLate(i + 1)) {
        if (!actual.isLate(i)) {
          waiting.add(new Missed(stream.times()[from + i], now[0]));
        }
      }
      boolean last = batch == clocks.length - 1;
      while (!waiting.isEmpty() && (last || waiting.element().time < manager.currentWatermark())) {
        longest = Math.max(longest, now[0] - waiting.remove().clock);
      }
    }
    return longest;
  }

  /**
   * Finds the smallest batch that {@code batch-max} and {@code per-record} judge differently. It
   * tries first a single record, then two, by rising distance and in both orders, up to twice the
   * bound. Only distances matter, so the earlier time is 0.
   */
  public static Optional<Counterexample> smallestCounterexample(WatermarkConfig config) {
    Optional<Counterexample> found = counterexample(config.requireMillis("An experiment"), 0L);
    long reach = 2 * (config.maxLateness().toMillis() + config.minAdvance().toMillis() + 1);
    for (long distance = 0; found.isEmpty() && distance <= reach; distance++) {
      found = counterexample(config, 0L, distance);
      if (found.isEmpty()) {
        found = counterexample(config, distance, 0L);
      }
    }
    return found;
  }

  private static Optional<Counterexample> counterexample(WatermarkConfig config, Long... batch) {
    List<Long> times = List.of(batch);
    List<Integer> reference = late(Strategies.PER_RECORD, config, times);
    List<Integer> batchMax = late("batch-max", config, times);
    long bound = config.maxLateness().toMillis();
    long step = config.minAdvance().toMillis();
    return reference.equals(batchMax)
        ? Optional.empty()
        : Optional.of(new Counterexample(bound, step, times, reference, batchMax));
  }

  private static List<Integer> late(String strategy, WatermarkConfig config, List<Long> times) {
    BatchResult result = new BatchResult();
    Strategies.create(strategy, new WatermarkManager(0, config))
        .process(times, Long::longValue, result);
    return IntStream.range(0, times.size()).filter(result::isLate).boxed().toList();
  }
}
