package io.tidemark.simulator.window;

import static java.util.Comparator.comparingLong;

import io.tidemark.core.block.Block;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The windows of one job: it places each record, and closes windows as the engine's horizon moves.
 * Its memory follows the open windows. An instance belongs to one thread.
 */
public final class WindowStore {
  /** Hears of windows as they close. */
  public interface Closing {
    /** That many keys' windows with this end have closed. */
    void closed(long end, long windows);
  }

  /** The most sessions that may be open at once. */
  public static final int MOST_SESSIONS = 1_000_000;

  private static final Comparator<OpenWindow> SOONEST =
      comparingLong(OpenWindow::end)
          .thenComparingLong(OpenWindow::start)
          .thenComparingInt(OpenWindow::partition)
          .thenComparingLong(OpenWindow::records);

  private final Windows windows;
  private final WindowRules rules;
  private final LongPredicate followed;
  private final WindowLimits limits = new WindowLimits();
  private OpenWindows[] byPartition = {};
  private long waiting;
  private long mostWaiting;

  /**
   * Starts with no window open. It has windows only for some keys, and counts the others' records
   * as kept.
   */
  public WindowStore(Windows windows, WindowRules rules, LongPredicate followed) {
    this.windows = windows;
    this.rules = rules;
    this.followed = followed;
  }

  /** Puts a timed record into those of its windows that are open. */
  public Placement place(int partition, long key, long time) {
    if (!followed.test(key)) {
      return Placement.KEPT;
    }
    Placement placement = openIn(partition).place(key, time);
    if (placement != Placement.DROPPED) {
      mostWaiting = Math.max(mostWaiting, ++waiting);
    }
    return placement;
  }

  /**
   * Does {@link #place} for timed records of a block, for as long as they plainly are kept, and
   * returns the index of the first other one.
   */
  public int placeKept(Block block, int from, int to) {
    int i = from;

    if (!rules.perPartition() && openIn(0) instanceof OpenFixedWindows fixed) {
      int kept = 0;
      for (; i < to; i++) {
        if (followed.test(block.keys[i])) {
          if (!fixed.isInLatest(block.times[i])) {
            break;
          }
          fixed.putOff(block.keys[i]);
          kept++;
        }
      }
      fixed.countInLatest(kept);
      waiting += kept;
      mostWaiting = Math.max(mostWaiting, waiting);
    }
    return i;
  }

  /** Closes the windows that this partition's records go to, as far as they end by the horizon. */
  public void closeThrough(int partition, long horizon, Closing closing) {
    OpenWindows open = openIn(partition);
    waiting -= open.recordsWaiting();
    open.closeThrough(horizon, closing);
    waiting += open.recordsWaiting();
  }

  /**
   * Counts what is still to be counted. Call it after the last record, before the figures are read.
   */
  public void finish() {
    Arrays.stream(byPartition).forEach(OpenWindows::countKeys);
  }

  /**
   * Returns whether the open windows have passed a limit. From then on fixed windows still give
   * right placements in constant memory, but no right counts.
   */
  public boolean passedLimit() {
    return limits.passed;
  }

  /** Returns the number of open windows, each key's counted apart. */
  public long windowsOpen() {
    return limits.windows;
  }

  /** Returns the number of records that are in at least one open window. */
  public long recordsWaiting() {
    return waiting;
  }

  /** Returns the most that ever were. */
  public long mostRecordsWaiting() {
    return mostWaiting;
  }

  /** Returns the open windows, in any order. */
  public Stream<OpenWindow> open() {
    return IntStream.range(0, byPartition.length)
        .boxed()
        .flatMap(id -> byPartition[id].open(rules.perPartition() ? id : -1));
  }

  /** Returns the open windows that end first, in that order. */
  public List<OpenWindow> soonest(int most) {
    PriorityQueue<OpenWindow> kept = new PriorityQueue<>(SOONEST.reversed());
    open()
        .forEach(
            window -> {
              kept.add(window);
              if (kept.size() > most) {
                kept.remove();
              }
            });
    return kept.stream().sorted(SOONEST).toList();
  }

  private OpenWindows openIn(int partition) {
    int id = rules.perPartition() ? partition : 0;
    if (id >= byPartition.length) {
      int known = byPartition.length;
      byPartition = Arrays.copyOf(byPartition, id + 1);
      for (int i = known; i <= id; i++) {
        byPartition[i] =
            windows instanceof FixedWindows fixed
                ? new OpenFixedWindows(fixed, rules, limits)
                : new OpenSessions(((SessionWindows) windows).gapMillis(), rules, limits);
      }
    }
    return byPartition[id];
  }
}
