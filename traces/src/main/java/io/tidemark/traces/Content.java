package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.Lines;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** The bytes or the text of a file or a pipe, out of whatever they were packed in. */
final class Content implements Closeable {
  private static final int HEAD_BYTES = 1 << 16;

  /** A .gz in a .zip is common. An archive can also hold itself. */
  private static final int MOST_PACKINGS = 3;

  /** By the library's names. Text can start like the others that it knows, such as zlib. */
  private static final Set<String> PACKINGS =
      Set.of("gz", "bzip2", "zstd", "xz", "lz4-framed", "snappy-framed");

  private static final Pattern WORKBOOK =
      Pattern.compile("\\[Content_Types]\\.xml|_rels/.*|docProps/.*|xl/.*|mimetype");
  private static final Pattern HIDDEN =
      Pattern.compile("(?s)(.*/)?(__MACOSX/.*|\\.[^/]*|_SUCCESS)|.*/");
  private static final String EXPORT = "; export it as Parquet, Avro, CSV or JSON";
  private static final String CONNECTORS = "; put tidemark-connectors on the class path";

  private static final Pattern CONTROL = Pattern.compile("\\x00+|[\\x04-\\x07\\x0e-\\x19]");
  private static final Map<Pattern, String> BY_START =
      Map.ofEntries(
          starting("\320\317\21\340", "an Excel workbook; save it as CSV"),
          starting("ORC[\\x00-\\x08\\x0b\\x0e-\\x1f]|ORC.{0,8}\\x00", "an ORC file" + EXPORT),
          starting("ARROW1\\x00|FEA1\\x00", "an Arrow (Feather) file" + EXPORT),
          starting("\377\377\377\377..\\x00\\x00", "an Arrow stream" + EXPORT),
          starting("SQLite format 3\\x00", "an SQLite database" + EXPORT),
          starting(".{8}DUCK.\\x00", "a DuckDB database" + EXPORT),
          starting("\211HDF", "an HDF5 file" + EXPORT),
          starting("SEQ\6", "a Hadoop sequence file" + EXPORT),
          starting(
              "PARE\\x00|PARE.{0,64}[\\x00-\\x08]", "an encrypted Parquet file; decrypt it first"),
          starting("%PDF-", "a PDF document; export its table as CSV"),
          starting("7z\274\257", "a 7z archive; unpack it first"),
          starting("Rar!\32", "a RAR archive; unpack it first"),
          starting(".{257}ustar(\\x00|  \\x00)", "a tar archive; unpack it first"),
          starting("PAR1\25", "a Parquet file" + CONNECTORS),
          starting("Obj\1", "an Avro file" + CONNECTORS));

  private final BoundedInputStream counted;
  InputStream bytes;
  private String head = "";
  int packings;

  Content(InputStream in) throws IOException {
    // A pipe that was opened by its path throws when it is asked what is available.
    InputStream any =
        new FilterInputStream(in) {
          @Override
          public int available() {
            return 0;
          }
        };
    counted = BoundedInputStream.builder().setInputStream(any).get();
    bytes = counted;
  }

  /** Returns the content's first bytes, one a character. They are still to be read. */
  String unpack() throws IOException {
    while (true) {
      bytes = new BufferedInputStream(bytes, HEAD_BYTES);
      bytes.mark(HEAD_BYTES);
      head = new String(bytes.readNBytes(HEAD_BYTES), ISO_8859_1);
      bytes.reset();
      String packing = packing();
      if (packing == null) {
        return head;
      }
      if (++packings > MOST_PACKINGS) {
        throw new TraceException(
            "it is packed more than the limit of " + MOST_PACKINGS + " times; unpack it first");
      }
      bytes = unpacked(packing, bytes);
    }
  }

  /** A byte-order mark wins over the encoding. Closing the reader closes the content. */
  Reader text(Charset encoding) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
    refuseBinary(charset);
    return new StrictText(marked, charset);
  }

  long bytesRead() {
    return counted.getCount();
  }

  @Override
  public void close() throws IOException {
    try (counted) {
      bytes.close();
    }
  }

  private @Nullable String packing() throws IOException {
    if (head.startsWith("PK\3\4") || head.startsWith("PK\5\6")) {
      return "zip";
    }
    try {
      String name = CompressorStreamFactory.detect(bytes);
      return PACKINGS.contains(name) ? name : null;
    } catch (CompressorException notPacked) {
      return null;
    }
  }

  private InputStream unpacked(String packing, InputStream packed) throws IOException {
    String name = packing.replace("gz", "gzip").replace("-framed", "");
    try {
      InputStream content =
          switch (packing) {
            case "zip" -> onlyFileOf(new ZipInputStream(packed, ISO_8859_1));
            case "gz" -> members(packed);
            default ->
                new CompressorStreamFactory(true)
                    .createCompressorInputStream(
                        packing, packing.equals("zstd") ? lastByteApart(packed) : packed);
          };
      return new ProxyInputStream(content) {
        private long unpacked;

        @Override
        protected void afterRead(int count) throws TraceException {
          unpacked += count;
          if (unpacked > TraceLimits.UNPACKED_BYTES + TraceLimits.EXPANSION * bytesRead()) {
            throw TraceException.of(
                "the %s archive expands past the limit of %s times its size; if it is sound, unpack it first",
                name, TraceLimits.EXPANSION);
          }
        }

        @Override
        protected void handleIOException(IOException e) throws IOException {
          throw damaged(name, e);
        }
      };
    } catch (IOException e) {
      throw damaged(name, e);
    }
  }

  private static IOException damaged(String packing, IOException cause) {
    return cause instanceof TraceException
        ? cause
        : new TraceException(
            "the %s archive is cut short or damaged (%s); copy or export it again"
                .formatted(
                    packing, Objects.requireNonNullElse(cause.getMessage(), "it ends early")),
            cause);
  }

  /** One gzip member at a time, since tools that write in blocks leave zeros after the last. */
  private static InputStream members(InputStream packed) throws IOException {
    return new FilterInputStream(new GzipCompressorInputStream(packed)) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count;
        while ((count = in.read(buffer, offset, length)) < 0 && skipZeros(packed)) {
          in = new GzipCompressorInputStream(packed);
        }
        return count;
      }
    };
  }

  /** Returns whether anything follows them. */
  private static boolean skipZeros(InputStream in) throws IOException {
    int next;
    do {
      in.mark(1);
      next = in.read();
    } while (next == 0);
    in.reset();
    return next > 0;
  }

  /** zstd-jni misses a cut in a frame if the frame before it ended in the same read. */
  private static InputStream lastByteApart(InputStream packed) {
    return new PushbackInputStream(packed) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count > 1) {
          unread(buffer[offset + --count]);
        }
        return count;
      }
    };
  }

  /** Folders and hidden files may stand beside it. */
  private static InputStream onlyFileOf(ZipInputStream zip) throws IOException {
    String only = nextFile(zip);
    if (only == null) {
      throw new TraceException("the zip archive holds no file, or is cut short");
    }
    return new ProxyInputStream(zip) {
      @Override
      protected void afterRead(int count) throws IOException {
        String second = count < 0 ? nextFile(zip) : null;
        if (second != null) {
          throw TraceException.of(
              "the zip archive holds several files (%s, %s); unpack it, and name the files or their folder",
              Text.quote(only), Text.quote(second));
        }
      }
    };
  }

  private static @Nullable String nextFile(ZipInputStream zip) throws IOException {
    for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
      if (WORKBOOK.matcher(entry.getName()).matches()) {
        throw new TraceException("this is an Excel or OpenDocument workbook; save it as CSV");
      }
      if (!HIDDEN.matcher(entry.getName()).matches()) {
        return entry.getName();
      }
    }
    return null;
  }

  private static Map.Entry<Pattern, String> starting(String regex, String what) {
    return Map.entry(Pattern.compile(regex, Pattern.DOTALL), what);
  }

  /** Names the binary formats that are not read, so that no message quotes their bytes. */
  private void refuseBinary(Charset encoding) throws TraceException {
    for (Map.Entry<Pattern, String> format : BY_START.entrySet()) {
      if (format.getKey().matcher(head).lookingAt()) {
        throw new TraceException("this is " + format.getValue());
      }
    }
    // Text has few control characters, bar the separators and colours that some tools print.
    // Random bytes have one in fourteen. A run of zeros counts once: a crash can leave one in a
    // log.
    String text = new String(head.getBytes(ISO_8859_1), encoding);
    long controls = CONTROL.matcher(text).results().count();
    if (controls > 3 && controls > text.length() / 30) {
      throw TraceException.of(
          "this is not %s text, nor a binary format that can be read; name its --encoding, such as UTF-16LE, or%s",
          encoding, EXPORT.substring(1));
    }
  }

  /** Text that is refused at the first line with bytes that its encoding does not have. */
  private static final class StrictText extends ProxyReader {
    /** No character. A decoder that throws instead does not say where it stood. */
    private static final char BROKEN = '\uFFFF';

    /** Enough to tell whether the file is in UTF-8 at all. */
    private static final int LINES_LOOKED_AT = 100_000;

    private final Charset charset;
    private long line = 1;
    private boolean ascii = true;

    StrictText(InputStream bytes, Charset charset) {
      super(
          new InputStreamReader(
              bytes,
              charset
                  .newDecoder()
                  .onMalformedInput(CodingErrorAction.REPLACE)
                  .onUnmappableCharacter(CodingErrorAction.REPLACE)
                  .replaceWith(String.valueOf(BROKEN))));
      this.charset = charset;
    }

    @Override
    public int read(char[] chars, int offset, int length) throws IOException {
      int count = super.read(chars, offset, length);
      // A string's searches take many characters at a time.
      String text = new String(chars, offset, Math.max(0, count));
      int broken = text.indexOf(BROKEN);
      String sound = broken < 0 ? text : text.substring(0, broken);
      line += Lines.count(sound, '\n');
      ascii = ascii && (line > LINES_LOOKED_AT || sound.getBytes(UTF_8).length == sound.length());
      if (broken >= 0) {
        throw TraceException.of("line %s holds bytes that are not %s; %s", line, charset, remedy());
      }
      return count;
    }

    private String remedy() {
      if (!charset.equals(UTF_8)) {
        return "remove it, or name another --encoding; ISO-8859-1 takes every byte";
      }
      return !ascii
          ? "the lines before it are, so it is damaged or cut short: remove it"
          : "name the file's encoding, as in --encoding windows-1252, or remove the line if it is damaged";
    }
  }
}
