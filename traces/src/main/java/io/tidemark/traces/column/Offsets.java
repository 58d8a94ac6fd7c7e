package io.tidemark.traces.column;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceLimits;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The offsets that a topic or its dump passes over. A transaction's marker takes one. More are
 * those of records that were aborted, or that compaction has removed. It belongs to the reading
 * thread.
 */
public final class Offsets {

  private final Long2LongOpenHashMap expected = new Long2LongOpenHashMap();
  private boolean declared;
  private long previous;
  private long backward;
  private long single;
  private long inRuns;
  private Optional<Boolean> compacted = Optional.empty();

  Offsets() {}

  /** Returns how many records come after one with a greater offset in their partition. */
  public long outOfOrder() {
    return backward;
  }

  /** Returns how many gaps were taken for markers only because no broker could be asked. */
  public long presumedMarkers() {
    return compacted.isEmpty() ? single : 0;
  }

  /** Returns how many records may have been removed. */
  public long missing() {
    return compacted.map(yes -> yes ? single + inRuns : 0).orElse(inRuns);
  }

  /** Returns whether the records came in transactions, which a reader gets only when they end. */
  public boolean showTransactions() {
    return single + inRuns > missing();
  }

  void declare(Rows source) {
    declared = !source.partitions().isEmpty();
    for (Rows.Partition each : source.partitions()) {
      long id = Partitions.fingerprint(Field.of(each.topic()), Field.of(each.partition()));
      expected.put(id, each.firstOffset());
    }
  }

  void see(@Nullable Field topic, @Nullable Field partition, @Nullable Field offset) {
    if (offset != null && partition != null) {
      long id = Partitions.fingerprint(topic == null ? NameColumn.EMPTY : topic, partition);
      see(id, NumberUtils.toLong(offset.toString(), previous + 1));
    }
  }

  void see(long id, long offset) {
    if (expected.size() > TraceLimits.PARTITIONS) {
      return;
    }
    // Some exports number their rows through all partitions.
    long gap = offset == previous + 1 && !declared ? 0 : offset - expected.getOrDefault(id, offset);
    backward += gap < 0 ? 1 : 0;
    single += gap == 1 ? 1 : 0;
    inRuns += gap > 1 ? gap : 0;
    expected.put(id, gap < 0 ? offset - gap : offset + 1);
    previous = offset;
  }

  /** Asks the source only if there is something to explain, since that takes a request. */
  public void finish(Rows source) {
    compacted = single + inRuns == 0 ? compacted : source.isCompacted();
  }
}
