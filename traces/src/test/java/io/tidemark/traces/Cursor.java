package io.tidemark.traces;

import io.tidemark.core.block.Block;
import java.util.Iterator;

/** Goes through a trace a record at a time. */
final class Cursor implements AutoCloseable {
  final Trace trace;
  private final Iterator<Block> blocks;
  private Block block = new Block();
  private int index;

  Cursor(Trace trace) {
    this.trace = trace;
    blocks = trace.iterator();
  }

  boolean next() {
    if (++index >= block.size && blocks.hasNext()) {
      block = blocks.next();
      index = 0;
    }
    return index < block.size;
  }

  long time() {
    return block.times[index];
  }

  long arrival() {
    return block.arrivals[index];
  }

  int partition() {
    return block.partition(index);
  }

  long key() {
    return block.keys[index];
  }

  long line() {
    return block.lines[index];
  }

  @Override
  public void close() {
    trace.close();
  }
}
