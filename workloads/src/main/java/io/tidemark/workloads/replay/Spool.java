package io.tidemark.workloads.replay;

import io.tidemark.workloads.internal.SpillFile;
import io.tidemark.workloads.internal.Tape;
import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A whole trace in a temporary file, to be played any number of times. */
final class Spool implements Closeable {
  interface Listener {
    void hear(Step step) throws IOException;
  }

  // Large blocks spare system calls, and small ones keep 10,000 partitions within 10 MB.
  private static final int LARGE_BLOCK = 32 << 10;
  private static final int LARGE_BLOCK_TRACKS = 128;
  private static final int SMALL_BLOCK = 1 << 10;

  private static final Comparator<Track.Cursor> AS_THEY_CAME =
      (a, b) -> Long.compare(a.position, b.position);
  private static final Comparator<Track.Cursor> BY_ARRIVAL =
      (a, b) ->
          a.step.arrival == b.step.arrival
              ? AS_THEY_CAME.compare(a, b)
              : Long.compare(a.step.arrival, b.step.arrival);

  private final SpillFile file = new SpillFile();
  private final List<Track> tracks = new ArrayList<>();
  private final RecordOrder order;
  private final boolean trackForEach;
  private long records;
  private int partitions;

  /** {@link #partition} may be called only if {@code readByPartition}. */
  Spool(RecordOrder order, boolean readByPartition) {
    this.order = order;
    trackForEach = readByPartition || order == RecordOrder.ARRIVAL;
  }

  void add(Step step) throws IOException {
    expect(step.partition + 1);
    tracks.get(trackForEach ? step.partition : 0).add(step, records++);
  }

  /** Makes sure that the trace has this many partitions. */
  void expect(int count) {
    partitions = Math.max(partitions, count);
    while (tracks.size() < (trackForEach ? partitions : 1)) {
      tracks.add(new Track(file, tracks.size() < LARGE_BLOCK_TRACKS ? LARGE_BLOCK : SMALL_BLOCK));
    }
  }

  /** Returns an empty tape in the same file. */
  Tape newTape() {
    return new Tape(file, LARGE_BLOCK);
  }

  int partitions() {
    return partitions;
  }

  Track.Cursor partition(int id) {
    return tracks.get(id).cursor();
  }

  void play(Listener listener) throws IOException {
    play(order, listener);
  }

  /** The order must be the file's or the spool's own. */
  void play(RecordOrder order, Listener listener) throws IOException {
    ObjectHeapPriorityQueue<Track.Cursor> heads =
        new ObjectHeapPriorityQueue<>(order == RecordOrder.ARRIVAL ? BY_ARRIVAL : AS_THEY_CAME);
    for (Track track : tracks) {
      Track.Cursor cursor = track.cursor();
      if (cursor.next()) {
        heads.enqueue(cursor);
      }
    }
    while (!heads.isEmpty()) {
      Track.Cursor head = heads.first();
      listener.hear(head.step);
      if (head.next()) {
        heads.changed();
      } else {
        heads.dequeue();
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
