package io.tidemark.workloads.advise;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The disorder of every out-of-order record, to be scanned several times although a pipe can be
 * read only once. An entry is two variable-length numbers, about 3 bytes in all: the distance from
 * the entry before, and the disorder. Full blocks go to a temporary file.
 */
final class DisorderLog implements Closeable {
  private static final int LONGEST_ENTRY = 20;

  private final ByteBuffer block;
  private @Nullable FileChannel file;
  private long blocks;
  private long lastIndex;
  private long max;

  DisorderLog(int blockBytes) {
    block = ByteBuffer.allocate(blockBytes);
  }

  /** Notes the disorder, above 0, of the record with this index. Indexes must rise. */
  void add(long index, long disorder) throws IOException {
    put(index - lastIndex);
    put(disorder);
    lastIndex = index;
    max = Math.max(max, disorder);
    if (block.remaining() < LONGEST_ENTRY) {
      spill();
    }
  }

  long max() {
    return max;
  }

  /** Hands over the disorders of the records from index {@code from} to below {@code to}. */
  void scan(long from, long to, LongConsumer consumer) throws IOException {
    ByteBuffer spilled = ByteBuffer.allocate(block.capacity());
    long index = 0;
    for (long number = 0; number <= blocks && index < to; number++) {
      ByteBuffer entries = number < blocks ? load(number, spilled) : block.duplicate().flip();
      // A block ends where it was spilled: at the first entry that left too little room.
      int end = Math.min(entries.limit(), block.capacity() - LONGEST_ENTRY + 1);
      while (entries.position() < end) {
        index += get(entries);
        long disorder = get(entries);
        if (index >= from && index < to) {
          consumer.accept(disorder);
        }
      }
    }
  }

  private void spill() throws IOException {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("tidemark-", ".log"), READ, WRITE, DELETE_ON_CLOSE);
      }
      block.clear();
      while (block.hasRemaining()) {
        file.write(block);
      }
    } catch (IOException e) {
      throw new IOException(
          "cannot write a temporary file (" + e.getMessage() + "); set -Djava.io.tmpdir", e);
    }
    block.clear();
    blocks++;
  }

  private ByteBuffer load(long number, ByteBuffer into) throws IOException {
    into.clear();
    while (into.hasRemaining()) {
      if (file == null || file.read(into, number * into.capacity() + into.position()) < 0) {
        throw new EOFException("the temporary file was cut short");
      }
    }
    return into.flip();
  }

  private void put(long value) {
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      block.put((byte) (rest | 0x80));
    }
    block.put((byte) rest);
  }

  private static long get(ByteBuffer bytes) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
