package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tidemark.traces.source.TraceException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Pattern;

/** Names the binary formats that are not read, so that no message quotes their bytes. */
final class NotText {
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

  private NotText() {}

  private static Map.Entry<Pattern, String> starting(String regex, String what) {
    return Map.entry(Pattern.compile(regex, Pattern.DOTALL), what);
  }

  /** The head is the first bytes, one a character. */
  static void refuse(String head, Charset encoding) throws TraceException {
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
      throw new TraceException(
          "this is not %s text, nor a binary format that can be read; name its --encoding, such as UTF-16LE, or%s"
              .formatted(encoding, EXPORT.substring(1)));
    }
  }
}
