package io.tidemark.connectors.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tidemark.traces.source.TraceException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.ParquetFileRange;
import org.apache.parquet.io.SeekableInputStream;

/**
 * A Parquet file whose columns are mapped, since the library would copy a row group to the heap.
 */
final class MappedFile implements InputFile, Closeable {
  private static final String MAGIC = "PAR1";

  private final FileChannel channel;

  MappedFile(Path path) throws IOException {
    channel = FileChannel.open(path);
  }

  void requireEnd() throws IOException {
    int length = MAGIC.length();
    if (getLength() < 3L * length
        || !ISO_8859_1.decode(map(getLength() - length, length)).toString().equals(MAGIC)) {
      throw BinaryRows.cutShort(ParquetFormat.NAME);
    }
  }

  /**
   * After {@code cat a b}, the footer of b would be taken to describe the pages of a. It then
   * leaves at least as many bytes unexplained as a has, so the joint lies within that many.
   */
  void requireOneFile(List<BlockMetaData> groups) throws IOException {
    long explained = groups.stream().mapToLong(BlockMetaData::getCompressedSize).sum();
    long joint = ByteBuffer.wrap(MAGIC.repeat(2).getBytes(ISO_8859_1)).getLong();
    ByteBuffer start = map(0, Math.min(Integer.MAX_VALUE, getLength() - explained));
    for (int at = 0; at + Long.BYTES <= start.limit(); at++) {
      if (start.getLong(at) == joint) {
        throw new TraceException(
            "this is several Parquet files joined into one; name the files or their folder instead");
      }
    }
  }

  @Override
  public long getLength() throws IOException {
    return channel.size();
  }

  @Override
  public SeekableInputStream newStream() {
    return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
      @Override
      public long getPos() throws IOException {
        return channel.position();
      }

      @Override
      public void seek(long position) throws IOException {
        channel.position(position);
      }

      @Override
      public boolean readVectoredAvailable(ByteBufferAllocator allocator) {
        return true;
      }

      @Override
      public void readVectored(List<ParquetFileRange> ranges, ByteBufferAllocator allocator)
          throws IOException {
        for (ParquetFileRange range : ranges) {
          range.setDataReadFuture(
              CompletableFuture.completedFuture(map(range.getOffset(), range.getLength())));
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private ByteBuffer map(long position, long length) throws IOException {
    return channel.map(FileChannel.MapMode.READ_ONLY, position, length);
  }
}
