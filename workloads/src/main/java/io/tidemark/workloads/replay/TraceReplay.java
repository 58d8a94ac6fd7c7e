package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.replay.Timeline.Event;
import io.tidemark.workloads.replay.Timeline.Moment;
import io.tidemark.workloads.replay.Timeline.Watermarks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that the {@code replay} command computes, in one pass: a {@link FidelityReplay} of every
 * registered strategy, the merged watermark, window drops, the late records' lines and a timeline.
 * An instance belongs to one thread and serves one trace.
 */
public final class TraceReplay {
  /** Hears of each record that {@code per-record} judges late. */
  @FunctionalInterface
  public interface LateRecords {
    /** Called in file order; with the future guard on, in file order within each partition. */
    void accept(long line, long time);
  }

  private final int strategies;
  private final FidelityReplay fidelity;
  private final MergedWatermark merged;
  private final OpenBatches open;
  private final LateRecords lateRecords;
  private final boolean guarded;
  private final boolean windowed;
  private final ReplayClock clock = new ReplayClock();
  private final Thinned<Event> events = new Thinned<>();
  private final Thinned<Event> late = new Thinned<>();
  private final Thinned<Watermarks> watermarks = new Thinned<>();
  private long newest = NO_TIME;
  private long records;
  private boolean arrivals;

  /** Starts a replay. {@code windows} may be null, and then no drops are counted. */
  public TraceReplay(
      WatermarkConfig config,
      int batchSize,
      @Nullable WindowDrops windows,
      LateRecords lateRecords) {
    Map<String, StrategyFactory> registry = FidelityReplay.registry();
    this.lateRecords = lateRecords;
    strategies = registry.size();
    guarded = config.maxFutureSkew().isPresent();
    windowed = windows != null;
    merged = new MergedWatermark(config, windows);
    // The guard goes by a batch's clock, so with it a verdict is known only when its batch ends.
    OpenBatches batches = new OpenBatches(batchSize, guarded);
    open = batches;
    fidelity =
        guarded
            ? new FidelityReplay(
                config,
                batchSize,
                registry,
                (partition, index, time) ->
                    lateRecords.accept(batches.line(partition, index), time))
            : new FidelityReplay(config, batchSize, registry);
  }

  /**
   * Takes the next record. Either time may be {@code NO_TIME}.
   *
   * @throws IllegalArgumentException if the open batches together grow past their limit
   */
  public void add(int partition, long time, long arrival, long line) {
    open.add(partition, line);
    fidelity.add(partition, time, arrival);
    newest = Math.max(newest, time);
    if (merged.add(partition, time, arrival, tick(time, arrival))) {
      if (!guarded) {
        lateRecords.accept(line, time);
      }
      if (late.wantsNext()) {
        late.add(new Event(moment(), time));
      }
    }
    if (time != NO_TIME && events.wantsNext()) {
      events.add(new Event(moment(), time));
    }
    if (watermarks.wantsNext()) {
      watermarks.add(watermarksNow());
    }
    records++;
  }

  /** Judges the batches that are still open, and returns the figures. */
  public ReplayOutcome finish() {
    Fidelity figures = fidelity.finish();
    List<Watermarks> marks = new ArrayList<>(watermarks.items());
    marks.removeIf(mark -> mark.at().record() < merged.completeFrom());
    marks.add(watermarksNow());
    return new ReplayOutcome(
        figures,
        IntStream.range(0, fidelity.lanes().size()).mapToObj(this::partition).toList(),
        merged.watermark(),
        windowed ? OptionalLong.of(merged.windowDropped()) : OptionalLong.empty(),
        new Timeline(List.copyOf(events.items()), List.copyOf(late.items()), List.copyOf(marks)));
  }

  /** Returns how far the clock moved. The switch from event to arrival time is no movement. */
  private long tick(long time, long arrival) {
    long before = clock.getAsLong();
    boolean switched = !arrivals && arrival != NO_TIME;
    arrivals |= switched;
    clock.see(time, arrival);
    return before == NO_TIME || switched ? 0 : Disorder.difference(clock.getAsLong(), before);
  }

  private ReplayOutcome.Partition partition(int id) {
    Lane lane = fidelity.lanes().get(id);
    return new ReplayOutcome.Partition(
        lane.records,
        lane.outOfOrder,
        lane.maxDisorder,
        lane.late,
        merged.heldMillis(id),
        merged.heldRecords(id));
  }

  private Moment moment() {
    return new Moment(records, clock.getAsLong(), newest);
  }

  private Watermarks watermarksNow() {
    List<Long> least = IntStream.range(0, strategies).mapToObj(this::leastWatermark).toList();
    return new Watermarks(moment(), merged.watermark(), least);
  }

  private long leastWatermark(int strategy) {
    long least = fidelity.lanes().isEmpty() ? NO_TIME : Long.MAX_VALUE;
    for (int id = 0; id < fidelity.lanes().size() && least != NO_TIME; id++) {
      least = Math.min(least, fidelity.lanes().get(id).watermark(strategy));
    }
    return least;
  }
}
