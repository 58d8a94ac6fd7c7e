package io.tidemark.core.merge;

import io.tidemark.core.EventTime;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * Merges the watermarks of many inputs into one output that rises strictly.
 *
 * <p>An input's <i>latest</i> is the greatest watermark that it has sent since it was added or
 * cleared. While any input is active, the <i>target</i> is the least latest among the active ones,
 * or none while one of them has sent nothing. With no active input it is the greatest latest of
 * all, so the order in which inputs went idle does not matter.
 *
 * <p>This differs from Flink's {@code StatusWatermarkValve} in two cases. An input that returns
 * behind the output holds it until it has caught up, while Flink moves on without it. And an idle
 * input's watermark counts, while Flink ignores it.
 *
 * <p>Every operation that changes the merger ends with {@link #checkWatermarkHeap}, and returns the
 * watermark that it emitted or {@link EventTime#NO_TIME}. An unknown id, a duplicate id and {@code
 * NO_TIME} as a watermark are refused with an {@link IllegalArgumentException} that names them, a
 * null id with a {@link NullPointerException}. A refused call changes nothing.
 *
 * <p>{@link #currentWatermark} may be called from any thread. Every other method belongs to one
 * thread at a time.
 *
 * @param <K> the type of the inputs' ids, compared by {@code equals}
 */
public interface WatermarkMerger<K> {
  /** Takes a watermark from an input, which makes it active even if its latest is no lower. */
  long handleWatermark(K id, long watermark);

  /**
   * Returns the number by which {@link #handleWatermarkAt} addresses an input. The inputs that a
   * merger is created with have the slots 0, 1, 2... in order. An input keeps its slot until it is
   * removed; like a file descriptor, the number may then be given to an input added later.
   */
  int slotOf(K id);

  /**
   * Does {@link #handleWatermark} for the input in a {@linkplain #slotOf slot}, with no hashing.
   */
  long handleWatermarkAt(int slot, long watermark);

  /** Emits the target if it is above everything emitted before. */
  long checkWatermarkHeap();

  /** Adds active inputs that have sent nothing: all of them, or none if one is refused. */
  long addBuffers(Collection<? extends K> ids);

  /** Removes inputs and forgets their watermarks: all of them, or none if one is refused. */
  long removeBuffers(Collection<? extends K> ids);

  /** Stops waiting for an input. */
  long markIdle(K id);

  /** Waits for an input again. If it is behind the output, it holds it until it has caught up. */
  long markActive(K id);

  /** Forgets every latest and makes every input active. The inputs and the output stay. */
  long clear();

  /** Returns the output, and each input's id, latest and idleness. */
  MergerState<K> saveState();

  /**
   * Replaces the inputs with the saved ones, which get the slots 0, 1, 2... in order. The output
   * rises to the saved one without being emitted, so nothing at or below that is emitted again. The
   * state may come from any kind of merger.
   *
   * @throws IllegalStateException if the output is already above the saved one
   */
  long restoreState(MergerState<? extends K> state);

  /**
   * Returns the last watermark emitted or restored, or {@link EventTime#NO_TIME}. An acquiring read
   * from any thread, which sees whatever the writer did before it emitted that watermark.
   */
  long currentWatermark();

  /** Returns whether no input is active. */
  boolean isIdle();

  /** Returns an active input with the least latest or with none; empty while the merger is idle. */
  Optional<K> holdingBack();

  /** Returns a copy of the inputs' ids, in the order in which they were added. */
  Set<K> ids();
}
