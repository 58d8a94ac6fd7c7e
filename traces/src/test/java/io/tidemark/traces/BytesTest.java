package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.gzip;
import static io.tidemark.traces.Traces.times;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
  private static final String TEXT = "nr;geändert\r\n1;" + T + "\r\n";

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "windows-1252"})
  void anotherEncodingWithoutAMarkIsRefusedUntilItIsNamed(String name) throws IOException {
    Charset charset = Charset.forName(name);
    // Far into the file, where a guess from its start would not look.
    byte[] bytes = ("t,city\n" + (T + ",Bonn\n").repeat(9000) + T + ",Köln\n").getBytes(charset);
    assertRefused(new ByteArrayInputStream(bytes), AUTO.skippingBadRows(), "--encoding");
    assertThat(times(new ByteArrayInputStream(bytes), AUTO.withEncoding(charset))).hasSize(9001);
  }

  @Test
  void aBrokenCharacterInUtf8IsRefusedByItsLineAndNotAsAnotherEncoding() {
    byte[] whole = ("t,city\n" + T + ",Köln\n" + T + ",Kö").getBytes(UTF_8);
    assertRefused(
        new ByteArrayInputStream(whole, 0, whole.length - 1),
        AUTO,
        "line 3 holds bytes that are not UTF-8; the lines before it are");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM"})
  void readsUtf8AndWhateverHasAMarkGzippedOrNot(String charset) throws IOException {
    byte[] bytes = TEXT.getBytes(Charset.forName(charset));
    assertThat(times(new ByteArrayInputStream(bytes), column("GEÄNDERT"))).containsExactly(T);
    assertThat(times(new ByteArrayInputStream(gzip(bytes)), column("geändert"))).containsExactly(T);
  }

  @Test
  void everyMemberOfAnArchiveIsReadAndNoCutGoesUnnoticed() throws IOException {
    byte[] member = gzip(TEXT.getBytes(UTF_8));
    assertThat(times(twoMembers(member, member.length), AUTO)).containsExactly(T, T);
    for (int kept = 1; kept < member.length; kept++) {
      assertRefused(twoMembers(member, kept), AUTO, "gzip archive");
    }
  }

  @Test
  void zerosMayFollowAGzipArchiveButNothingElse() throws IOException {
    // The size at the archive's end has three, two or no zeros of its own, or one below its top.
    for (int size : new int[] {20, 256, 300, 65_536}) {
      String text = "t\n" + T + " ".repeat(size - 15);
      byte[] packed = gzip(text.getBytes(UTF_8));
      for (int zeros : new int[] {0, 1, 9, 70_000}) {
        byte[] padded = Arrays.copyOf(packed, packed.length + zeros);
        assertThat(times(new ByteArrayInputStream(padded), AUTO)).containsExactly(T);
        byte[] followed = Arrays.copyOf(padded, padded.length + 1);
        followed[padded.length] = 'x';
        assertRefused(
            new ByteArrayInputStream(followed), AUTO, "gzip archive is cut short or damaged");
      }
    }
  }

  @Test
  void readsAZipWithOneFile() throws IOException {
    byte[] text = ("t\n" + T).getBytes(UTF_8);
    byte[] fromAMac = zip(gzip(text), "d/", "d/.DS_Store", "d/a.csv.gz", "__MACOSX/d/._a.csv.gz");
    assertThat(times(new ByteArrayInputStream(fromAMac), AUTO)).containsExactly(T);
    assertRefused(new ByteArrayInputStream(zip(text, "a", "b")), AUTO, "'a', 'b'", "unpack");
    assertRefused(new ByteArrayInputStream(zip(text, "[Content_Types].xml")), AUTO, "Excel");
    assertRefused(new ByteArrayInputStream(zip(text)), AUTO, "holds no file");
    assertRefused(new ByteArrayInputStream(zip(text, "a"), 0, 38), AUTO, "cut short");
    assertRefused(new ByteArrayInputStream(gzip(gzip(gzip(gzip(text))))), AUTO, "limit of 3");
  }

  private static byte[] zip(byte[] content, String... names) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(packed)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
      }
    }
    return packed.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({
    "4f52431100000a06, ORC",
    "4152524f57310000ffffffff, Arrow",
    "ffffffffb000000010000000, Arrow",
    "5041523115041520, tidemark-connectors"
  })
  void namesABinaryFormat(String start, String name) {
    assertRefused(new ByteArrayInputStream(HexFormat.of().parseHex(start)), AUTO, name);
  }

  @Test
  void unknownBytesAreNotQuotedButTextMayHoldControlCharacters() throws IOException {
    byte[] noise = new byte[5000];
    new Random(1).nextBytes(noise);
    assertThatThrownBy(() -> times(new ByteArrayInputStream(noise), AUTO))
        .hasMessageContaining("not UTF-8 text")
        .hasMessageMatching("[ -~&&[^']]*");
    assertThat(times("ORCID,t\n1," + T)).containsExactly(T);
    assertThat(times("c\1t\n" + ("\33[0m\1" + T + "\n").repeat(9))).hasSize(9).containsOnly(T);
  }

  /** Like a pipe, this stream has nothing available between its parts. */
  private static InputStream twoMembers(byte[] member, int keptOfSecond) {
    return new SequenceInputStream(
        new ByteArrayInputStream(member), new ByteArrayInputStream(member, 0, keptOfSecond));
  }
}
