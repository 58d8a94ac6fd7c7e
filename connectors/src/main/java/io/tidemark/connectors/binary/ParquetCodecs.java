package io.tidemark.connectors.binary;

import com.github.luben.zstd.Zstd;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Unpacks Parquet's pages. The library's own codecs need a whole Hadoop. */
final class ParquetCodecs implements CompressionCodecFactory {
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
