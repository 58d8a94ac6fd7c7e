package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackingTest {
  private static final byte[] SKIPPABLE = {0x50, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 7, 7};
  private static final List<Long> TIMES =
      LongStream.range(0, 12).mapToObj(i -> Traces.T + 7 * i).toList();

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "bzip2", "xz", "gz"})
  void everyStreamIsRead(String packing) throws IOException {
    byte[] all =
        join(pack(packing, lines(0, 0)), pack(packing, lines(0, 5)), pack(packing, lines(5, 12)));
    assertThat(times(all)).isEqualTo(TIMES);
    assertThat(times(pack(packing, lines(0, 12)))).isEqualTo(TIMES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "bzip2", "xz", "gz"})
  void aCutInsideAnyStreamIsRefused(String packing) throws IOException {
    byte[] first = pack(packing, lines(0, 5));
    byte[] whole = join(first, pack(packing, lines(5, 12)));
    for (int length = 12; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (length != first.length) {
        assertRefused(() -> times(cut), "archive is cut short or damaged");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "bzip2", "xz", "gz"})
  void damageAndTrailingDataAreRefused(String packing) throws IOException {
    byte[] bytes = pack(packing, lines(0, 12));
    assertRefused(() -> times(join(bytes, lines(0, 12))), "archive is cut short or damaged");
    bytes[bytes.length - 3] ^= 1;
    assertRefused(() -> times(bytes), "archive is cut short or damaged");
  }

  @Test
  void skippableFramesAreSkipped() throws IOException {
    byte[] all =
        join(
            SKIPPABLE, pack("zstd", lines(0, 5)), SKIPPABLE, pack("zstd", lines(5, 12)), SKIPPABLE);
    assertThat(times(all)).isEqualTo(TIMES);
  }

  @Test
  void contentThatEndsWithAFullBufferIsWhole() throws IOException {
    byte[] content = "1773532795000  \n".repeat(1 << 13).getBytes(US_ASCII);
    assertThat(times(pack("zstd", content))).hasSize(1 << 13).containsOnly(TIMES.get(0));
  }

  private static byte[] lines(int from, int to) {
    return TIMES.subList(from, to).stream()
        .map(time -> time + "\n")
        .reduce("", String::concat)
        .getBytes(US_ASCII);
  }

  private static byte[] pack(String packing, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        packing.equals("zstd")
            ? new ZstdOutputStream(packed).setChecksum(true)
            : new CompressorStreamFactory().createCompressorOutputStream(packing, packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  private static List<Long> times(byte[] content) throws IOException {
    return Traces.times(new ByteArrayInputStream(content), Traces.AUTO);
  }

  private static void assertRefused(ThrowingCallable reading, String cause) {
    assertThatThrownBy(reading).isInstanceOf(TraceException.class).hasMessageContaining(cause);
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}
