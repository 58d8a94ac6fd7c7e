package io.tidemark.workloads.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/** Turns bytes into text: unpacks gzip, finds the encoding, and names what is not text at all. */
final class TextInput {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
  private static final Charset UTF_32BE = Charset.forName("UTF-32BE");
  // UTF-32LE's mark starts with UTF-16LE's, so it comes first.
  private static final List<Charset> WITH_MARK =
      List.of(UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE, UTF_8);
  private static final Map<String, String> BINARY =
      Map.of(
          "PK\3\4", "a zip archive or an Excel workbook; unpack it, or save it as CSV",
          "\320\317\21\340", "an Excel workbook; save it as CSV",
          "PAR1\25", "a Parquet file; export it as CSV or JSON",
          "Obj\1", "an Avro file; export it as CSV or JSON",
          "\50\265\57\375", "packed with zstd; pipe it in through zstdcat",
          "\3757zXZ", "packed with xz; pipe it in through xzcat",
          "BZh91AY", "packed with bzip2; pipe it in through bzcat",
          "\37\213", "gzipped twice; pipe it in through zcat");

  private TextInput() {}

  static Reader open(InputStream bytes) throws IOException {
    InputStream in = new BufferedInputStream(bytes, HEAD_BYTES);
    if (peek(in, 2).equals("\37\213")) {
      in = new BufferedInputStream(GzipInput.open(new RawInput(in)), HEAD_BYTES);
    }
    String head = peek(in, HEAD_BYTES);
    for (Charset charset : WITH_MARK) {
      String mark = new String(Character.toString(0xFEFF).getBytes(charset), ISO_8859_1);
      if (head.startsWith(mark)) {
        in.skipNBytes(mark.length());
        return new InputStreamReader(in, charset);
      }
    }
    for (Map.Entry<String, String> kind : BINARY.entrySet()) {
      if (head.startsWith(kind.getKey())) {
        throw new TraceException("this is " + kind.getValue());
      }
    }
    if (head.startsWith("ustar", 257) && head.indexOf(0) >= 0) {
      throw new TraceException("this is a tar archive; unpack it first");
    }
    return new InputStreamReader(in, charsetOf(head));
  }

  private static Charset charsetOf(String head) {
    int[] zeros = new int[2];
    for (int i = 0; i < head.length(); i++) {
      zeros[i % 2] += head.charAt(i) == 0 ? 1 : 0;
    }
    // In UTF-16 every other byte of a digit or a Latin letter is zero.
    int many = head.length() / 4;
    if ((zeros[0] > many) != (zeros[1] > many)) {
      return zeros[1] > many ? UTF_16LE : UTF_16BE;
    }
    boolean malformed =
        UTF_8
            .newDecoder()
            .decode(
                ByteBuffer.wrap(head.getBytes(ISO_8859_1)),
                CharBuffer.allocate(head.length()),
                false)
            .isError();
    return malformed ? Charset.forName("windows-1252") : UTF_8;
  }

  /** Returns the next bytes, one a character, without consuming them. */
  private static String peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] bytes = in.readNBytes(count);
    in.reset();
    return new String(bytes, ISO_8859_1);
  }
}
