package io.tidemark.workloads.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Bounds the memory of a replay's open batches, and if asked remembers their records' lines. */
final class OpenBatches {
  /** 80 MB of times, and as much again of lines. It fits 10,000 partitions at 1,000 a batch. */
  private static final long MAX_ROOM = 10_000_000;

  private static final class Batch {
    long[] lines = {};
    int room;
    int size;
  }

  private final int batchSize;
  private final boolean keepLines;
  private final List<Batch> batches = new ArrayList<>();
  private long room;

  OpenBatches(int batchSize, boolean keepLines) {
    this.batchSize = batchSize;
    this.keepLines = keepLines;
  }

  void add(int partition, long line) {
    while (partition >= batches.size()) {
      batches.add(new Batch());
    }
    Batch batch = batches.get(partition);
    if (batch.size == batchSize) {
      batch.size = 0;
    } else if (batch.size == batch.room) {
      grow(batch, line);
    }
    if (keepLines) {
      batch.lines[batch.size] = line;
    }
    batch.size++;
  }

  long line(int partition, int index) {
    return batches.get(partition).lines[index];
  }

  private void grow(Batch batch, long line) {
    int grown = Lane.grown(batch.room, batchSize);
    room += grown - batch.room;
    if (room > MAX_ROOM) {
      throw new IllegalArgumentException(
          "line "
              + line
              + ": the open batches need room for more than the limit of "
              + MAX_ROOM
              + " records; lower --batch-size");
    }
    batch.room = grown;
    if (keepLines) {
      batch.lines = Arrays.copyOf(batch.lines, grown);
    }
  }
}
