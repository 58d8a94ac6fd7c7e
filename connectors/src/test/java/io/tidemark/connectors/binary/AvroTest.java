package io.tidemark.connectors.binary;

import static io.tidemark.connectors.binary.Samples.TIMES;
import static io.tidemark.connectors.binary.Samples.assertRefused;
import static io.tidemark.connectors.binary.Samples.join;
import static io.tidemark.connectors.binary.Samples.times;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.tidemark.traces.FileSource;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest {
  private static final String MARKER = "0123456789abcdef";
  private static final long TIME = TIMES.get(0);

  @ParameterizedTest
  @ValueSource(strings = {"tags.sent", "pair.1", "either", "chain.next.at"})
  void mapsArraysUnionsAndRecursiveTypesHavePaths(String column) throws IOException {
    assertThat(Samples.read("types.avro", column, null).times()).isEqualTo(TIMES);
  }

  @Test
  void aCutAnywhereButBetweenBlocksIsRefused() throws IOException {
    byte[] whole = Samples.bytes("deflate.avro");
    for (int length = 4; length < whole.length; length += 7) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (!new String(cut, ISO_8859_1).endsWith(MARKER)) {
        assertRefused(() -> times(cut), "Avro file is cut short");
      }
    }
  }

  @Test
  void filesJoinedByCatAreRefused() throws IOException {
    byte[] one = Samples.bytes("null.avro");
    assertRefused(() -> times(join(one, one)), "several joined", "their folder");
  }

  @Test
  void aBlockMustHoldJustItsRecords() throws IOException {
    assertThat(times(file("'long'", "null", 2, longs(TIME, TIME)))).containsExactly(TIME, TIME);
    assertRefused(() -> times(file("'long'", "null", 1, longs(TIME, TIME))), "damaged");
    assertRefused(() -> times(file("'long'", "null", 3, longs(TIME, TIME))), "damaged");
  }

  @Test
  void arraysMayStateTheirSizes() throws IOException {
    byte[] runs = longs(-1, 6, TIME, 1, TIME + 1, 0);
    String schema = record("{'type':'array','items':'long'}");
    assertThat(times(file(schema, "null", 1, longs(-1, 1, 5, 1, 6, 0, TIME))))
        .containsExactly(TIME);
    byte[] bare = file("{'type':'array','items':'long'}", "null", 1, runs);
    Source piped = FileSource.of(new ByteArrayInputStream(bare), "piped");
    assertThat(Samples.read(TraceReader.read(piped, Samples.columns("*", null))).times())
        .containsExactly(TIME, TIME + 1);
  }

  @Test
  void absurdSizesAreRefused() {
    assertRefused(
        () -> times(file(record("'string'"), "null", 1, longs(1L << 40, TIME))), "damaged");
    String nulls = record("{'type':'array','items':'null'}");
    assertRefused(() -> times(file(nulls, "null", 1, longs(Long.MAX_VALUE, 0, TIME))), "damaged");
    assertRefused(
        () -> times(join(header("'long'", "null"), longs(1, Long.MAX_VALUE))), "Avro file is");
    assertRefused(() -> times(file("'long'", "snappy", 1, longs(1L << 29, 0, 0, 0, 0))), "damaged");
  }

  @Test
  void aBlockThatUnpacksPastTheLimitIsRefused() {
    byte[] megabyte = Zstd.compress(new byte[1 << 20]);
    byte[] bomb = join(Collections.nCopies(1100, megabyte).toArray(byte[][]::new));
    assertRefused(() -> times(file("'long'", "zstandard", 1, bomb)), "too large", "-Xmx");
  }

  @Test
  void endlessNestingIsRefused() {
    assertRefused(() -> times(file(record("'R'"), "null", 1, longs(TIME))), "damaged");
  }

  @Test
  void aSchemaThatBranchesWithoutEndKeepsItsShallowFields() throws IOException {
    String branches =
        IntStream.range(0, 50)
            .mapToObj(i -> "{'name':'f" + i + "','type':['null','R']},")
            .reduce("", String::concat);
    String schema =
        "{'type':'record','name':'R','fields':[" + branches + "{'name':'at','type':'long'}]}";
    assertThat(times(file(schema, "null", 1, join(new byte[50], longs(TIME)))))
        .containsExactly(TIME);
  }

  private static String record(String firstType) {
    return "{'type':'record','name':'R','fields':[{'name':'first','type':"
        + firstType
        + "},{'name':'at','type':'long'}]}";
  }

  private static byte[] file(String schema, String codec, long records, byte[] block)
      throws IOException {
    return join(
        header(schema, codec), longs(records, block.length), block, MARKER.getBytes(ISO_8859_1));
  }

  private static byte[] header(String schema, String codec) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
    encoder.writeFixed("Obj\1".getBytes(ISO_8859_1));
    encoder.writeLong(2);
    for (String text : List.of("avro.schema", schema.replace('\'', '"'), "avro.codec", codec)) {
      encoder.writeString(text);
    }
    encoder.writeLong(0);
    encoder.writeFixed(MARKER.getBytes(ISO_8859_1));
    return out.toByteArray();
  }

  private static byte[] longs(long... numbers) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
    for (long number : numbers) {
      encoder.writeLong(number);
    }
    return out.toByteArray();
  }
}
