package io.tidemark.simulator.fidelity;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Observer;
import io.tidemark.simulator.ReplayClock;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.Thinned;
import io.tidemark.simulator.engine.Job;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Batches each partition, runs each batch through several strategies, and compares their verdicts
 * with those of the replay that it observes. That must be of a {@link Job#reference}. A batch's
 * clock is its partition's own. An instance belongs to one thread and serves one replay.
 */
public final class FidelityMeter implements Observer {
  /** A mark on a record: the reference judged it late. */
  static final byte LATE = 1;

  /** A mark on a record: its disorder is more than the bound. */
  static final byte BEYOND_BOUND = 2;

  /** 90 MB for the open batches together. It fits 10,000 partitions at 1,000 a batch. */
  private static final long MOST_BATCHED = 10_000_000;

  private final Job job;
  private final List<StrategyFactory> factories;
  private final List<StrategyTally> tallies;
  private final Partition[] partitions;
  private final BatchResult result = new BatchResult();
  private final Thinned<List<Long>> watermarks = new Thinned<>();
  private long room;
  private long untimed;
  private long future;

  /**
   * Starts before the first record.
   *
   * @param strategies by name, in the order of the result; the reference need not be among them
   */
  public FidelityMeter(Job job, int partitions, Map<String, ? extends StrategyFactory> strategies) {
    this.job = job;
    factories = List.copyOf(strategies.values());
    tallies = strategies.keySet().stream().map(StrategyTally::new).toList();
    this.partitions =
        IntStream.range(0, partitions).mapToObj(Partition::new).toArray(Partition[]::new);
  }

  /** Returns a new, ordered, modifiable map of every registered strategy with default settings. */
  public static Map<String, StrategyFactory> registry() {
    Map<String, StrategyFactory> strategies = new LinkedHashMap<>();
    Strategies.names().forEach(name -> strategies.put(name, Strategies.factory(name)));
    return strategies;
  }

  /** Replays the records with a meter alone. */
  public static Fidelity measure(
      Records records,
      WatermarkConfig config,
      int batchSize,
      Map<String, ? extends StrategyFactory> strategies) {
    Job job = Job.reference(config, batchSize);
    FidelityMeter meter = new FidelityMeter(job, records.partitions(), strategies);
    Simulation.run(records, job, meter);
    return meter.finish();
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException if the open batches grow past their limit
   */
  @Override
  public void observe(Block block, BlockOutcome outcome) {
    for (int from = 0; from < block.size; ) {
      int most = (int) Math.min(block.size, from + watermarks.unwanted() + 1);
      int end = partitions[block.partition(from)].add(block, from, most, outcome);
      watermarks.skip(end - from - 1);
      if (watermarks.wantsNext()) {
        watermarks.add(leastWatermarks());
      }
      from = end;
    }
  }

  /** Judges the partial batches that remain, and returns the figures. */
  public Fidelity finish() {
    Arrays.stream(partitions).forEach(Partition::judgeBatch);
    return new Fidelity(
        untimed,
        future,
        tallies.stream().map(StrategyTally::figures).toList(),
        Arrays.stream(partitions)
            .map(p -> new Fidelity.Partition(p.records, p.outOfOrder, p.maxDisorder, p.late))
            .toList(),
        watermarks.itemsAnd(leastWatermarks()));
  }

  private List<Long> leastWatermarks() {
    List<Long> least = new ArrayList<>(Collections.nCopies(factories.size(), Long.MAX_VALUE));
    for (int s = 0; s < least.size(); s++) {
      for (int id = 0; id < partitions.length && least.get(s) != NO_TIME; id++) {
        least.set(s, Math.min(least.get(s), partitions[id].managers[s].currentWatermark()));
      }
    }
    return least;
  }

  /** One partition's open batch, its clock, and a fresh manager for each strategy. */
  private final class Partition {
    final ReplayClock clock = new ReplayClock();

    final WatermarkManager[] managers = new WatermarkManager[factories.size()];
    final BatchStrategy[] strategies = new BatchStrategy[factories.size()];
    long[] times = {};
    byte[] marks = {};
    int size;
    int lateInBatch;
    long reference = NO_TIME;
    long firstReference = NO_TIME;
    long greatest = NO_TIME;
    long records;
    long outOfOrder;
    long maxDisorder;
    long late;

    Partition(int id) {
      for (int s = 0; s < strategies.length; s++) {
        managers[s] = new WatermarkManager(id, job.config(), clock, warning -> {});
        strategies[s] = factories.get(s).create(managers[s]);
      }
    }

    /**
     * Takes its own records from the first on, up to a batch's end, and returns the index after.
     */
    int add(Block block, int from, int most, BlockOutcome outcome) {
      if (size == times.length) {
        grow(block.lines[from]);
      }
      long bound = job.boundMillis();
      int end = Math.min(most, from + times.length - size);
      int i = from;
      for (; i < end && block.partitions[i] == block.partitions[from]; i++) {
        long time = outcome.times[i];
        clock.see(block.times[i], block.arrivals[i]);
        times[size] = block.times[i];
        marks[size] = 0;
        if (time == NO_TIME) {
          untimed += block.times[i] == NO_TIME ? 1 : 0;
          future += block.times[i] == NO_TIME ? 0 : 1;
        } else if (time >= greatest) {
          greatest = time;
        } else {
          outOfOrder++;
          long behind = Disorder.difference(greatest, time);
          maxDisorder = Math.max(maxDisorder, behind);
          if (behind > bound) {
            boolean isLate = outcome.isLate(i);
            lateInBatch += isLate ? 1 : 0;
            marks[size] = (byte) (BEYOND_BOUND | (isLate ? LATE : 0));
          }
        }
        size++;
      }
      reference = outcome.lateBelow[i - 1];
      if (size == job.batchSize()) {
        judgeBatch();
      }
      return i;
    }

    /** Room is made on demand: a file may have thousands of partitions with a few records each. */
    private void grow(long line) {
      int grown = (int) Math.min(job.batchSize(), 2L * times.length + 16);
      room += grown - times.length;
      if (room > MOST_BATCHED) {
        throw new IllegalArgumentException(
            "line %d: the open batches need room for more than the limit of %d records; lower --batch-size"
                .formatted(line, MOST_BATCHED));
      }
      times = Arrays.copyOf(times, grown);
      marks = Arrays.copyOf(marks, grown);
    }

    void judgeBatch() {
      firstReference = firstReference == NO_TIME ? reference : firstReference;
      for (int s = 0; s < strategies.length && size > 0; s++) {
        strategies[s].process(times, 0, size, result);
        tallies.get(s).addBatch(result, marks, lateInBatch);
        tallies.get(s).addLag(managers[s].currentWatermark(), reference, firstReference);
      }
      late += lateInBatch;
      records += size;
      lateInBatch = 0;
      size = 0;
    }
  }
}
