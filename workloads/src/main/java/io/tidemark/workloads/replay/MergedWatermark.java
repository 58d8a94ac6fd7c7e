package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the least of the partitions' watermarks record by record, and who held it back.
 *
 * <p>An engine knows its partitions from the start and has no watermark until each has sent one. A
 * file shows a partition only with its first record. So a new partition rewrites the account: it
 * held the watermark back all along, and no window had closed. No partition ever counts as idle.
 */
final class MergedWatermark {
  private static final class Input {
    final ReplayClock clock = new ReplayClock();
    final WatermarkManager manager;
    long heldMillis;
    long heldRecords;
    // The figures above count only if no partition has appeared since they were written.
    int asOfInputs;

    Input(int id, WatermarkConfig config) {
      manager = new WatermarkManager(id, config, clock);
    }
  }

  private final WatermarkConfig config;
  private final @Nullable WindowDrops windows;
  private final List<Input> inputs = new ArrayList<>();
  private final WatermarkMerger<Integer> merger = TournamentMerger.withIds(List.of());
  private int holder;
  private long watermark = NO_TIME;
  private long records;
  private long elapsed;
  private long completeFrom;
  private long windowDropped;

  MergedWatermark(WatermarkConfig config, @Nullable WindowDrops windows) {
    this.config = config;
    this.windows = windows;
  }

  /**
   * Returns whether the record is late in its own partition.
   *
   * @param waited the clock time since the record before
   */
  boolean add(int partition, long time, long arrival, long waited) {
    while (partition >= inputs.size()) {
      addInput();
    }
    Input held = account(holder);
    held.heldMillis += waited;
    held.heldRecords++;
    elapsed += waited;
    records++;

    Input input = inputs.get(partition);
    input.clock.see(time, arrival);
    long now = input.clock.getAsLong();
    if (input.manager.update(time, now)) {
      merger.handleWatermarkAt(partition, input.manager.currentWatermark());
      if (partition == holder) {
        // Not the merger's output, which cannot take back what it emitted before an input came.
        holder = merger.holdingBack().orElseThrow();
        watermark = inputs.get(holder).manager.currentWatermark();
      }
    }
    boolean late = input.manager.isLate(time, now).late();
    if (late && windows != null && windows.isDropped(time, watermark)) {
      windowDropped++;
    }
    return late;
  }

  private void addInput() {
    holder = inputs.size();
    inputs.add(new Input(holder, config));
    merger.addBuffers(List.of(holder));
    account(holder).heldMillis = elapsed;
    account(holder).heldRecords = records;
    watermark = NO_TIME;
    windowDropped = 0;
    completeFrom = records;
  }

  private Input account(int partition) {
    Input input = inputs.get(partition);
    if (input.asOfInputs != inputs.size()) {
      input.asOfInputs = inputs.size();
      input.heldMillis = 0;
      input.heldRecords = 0;
    }
    return input;
  }

  long watermark() {
    return watermark;
  }

  /** The index of the record that brought the last partition. Earlier watermarks are void. */
  long completeFrom() {
    return completeFrom;
  }

  long windowDropped() {
    return windowDropped;
  }

  long heldMillis(int partition) {
    return account(partition).heldMillis;
  }

  long heldRecords(int partition) {
    return account(partition).heldRecords;
  }
}
