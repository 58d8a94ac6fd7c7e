package io.tidemark.connectors.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.Zstd;
import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.ParquetFileRange;
import org.apache.parquet.io.SeekableInputStream;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/**
 * Apache Parquet. Past the first rows only the chosen fields are read, and the heap holds one page
 * of each. Safe for any number of threads.
 */
public final class ParquetFormat implements Format {
  static final String NAME = "Parquet";

  /** A table may have a column named PAR1. A file that is still open may hold nothing more. */
  private static final Pattern START =
      Pattern.compile("PAR1(\\z|.{0,16}[\\x00-\\x08\\x15-\\x19])", Pattern.DOTALL);

  /** For {@link java.util.ServiceLoader}. */
  public ParquetFormat() {}

  @Override
  public boolean recognises(String head) {
    return START.matcher(head).lookingAt();
  }

  @Override
  public Rows open(Path path, ReadOptions options) throws IOException {
    MappedFile file = new MappedFile(path);
    try {
      return BinaryRows.explained(NAME, () -> new ParquetRows(file, options));
    } catch (TraceException e) {
      file.close();
      throw e.getCause() instanceof ParquetCryptoRuntimeException
          ? new TraceException("this is an encrypted Parquet file; decrypt it first", e)
          : e;
    }
  }

  /** Unpacks Parquet's pages. The library's own codecs need a whole Hadoop. */
  static final class Codecs implements CompressionCodecFactory {
    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
      return new BytesInputDecompressor() {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
          if (codec == CompressionCodecName.UNCOMPRESSED || page.size() == 0) {
            return page;
          }
          byte[] packed = new byte[(int) page.size()];
          page.toInputStream().readNBytes(packed, 0, packed.length);
          return BytesInput.from(unpack(codec, packed, size));
        }

        @Override
        public void decompress(ByteBuffer packed, int packedSize, ByteBuffer page, int size) {
          throw new UnsupportedOperationException("only for pages outside the heap");
        }

        @Override
        public void release() {}
      };
    }

    private static byte[] unpack(CompressionCodecName codec, byte[] packed, int size)
        throws IOException {
      return switch (codec) {
        case SNAPPY -> Snappy.uncompress(packed);
        case ZSTD -> Zstd.decompress(packed, size);
        case LZ4_RAW -> LZ4Factory.safeInstance().safeDecompressor().decompress(packed, size);
        case GZIP -> drain(new GZIPInputStream(new ByteArrayInputStream(packed)), size);
        case BROTLI -> drain(new BrotliInputStream(new ByteArrayInputStream(packed)), size);
        default ->
            throw TraceException.of(
                "the Parquet file is compressed with '%s', which is not read; write it with snappy or zstd",
                codec.name().toLowerCase(Locale.ROOT));
      };
    }

    /** A checksum is looked at only when the stream is read past its end. */
    private static byte[] drain(InputStream page, int size) throws IOException {
      try (page) {
        return page.readNBytes(size + 1);
      }
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
      throw new UnsupportedOperationException("nothing is written");
    }

    @Override
    public void release() {}
  }

  /**
   * A Parquet file whose columns are mapped, since the library would copy a row group to the heap.
   */
  static final class MappedFile implements InputFile, Closeable {
    private static final String MAGIC = "PAR1";

    private final FileChannel channel;

    MappedFile(Path path) throws IOException {
      channel = FileChannel.open(path);
    }

    void requireEnd() throws IOException {
      int length = MAGIC.length();
      if (getLength() < 3L * length
          || !ISO_8859_1.decode(map(getLength() - length, length)).toString().equals(MAGIC)) {
        throw BinaryRows.cutShort(NAME);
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
}
