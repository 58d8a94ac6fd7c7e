package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.block.Block;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A long file is decoded in chunks on all cores. Whatever lies in them, it reads as a short one
 * does.
 */
class ChunksTest {
  private static final int ROWS = 500_000;
  private static final long START = 1_773_489_600_000L;
  private static final ReadOptions OPTIONS =
      ReadOptions.defaults().withColumns("t", null, "p").withKeyColumn("k");

  @TempDir Path folder;

  /** What stands before every 10,000th row, how many lines that is, and how many bad rows. */
  static Stream<Arguments> oddities() {
    return Stream.of(
        Arguments.of("csv", "", 0, 0),
        Arguments.of("csv", "\n,,,\n \r\n", 3, 0),
        Arguments.of("csv", "p,k,t,note\n---,---,---,---\n", 2, 0),
        Arguments.of("csv", "0,k0,soon,x\n0,k0,1773489600000,x,y\n", 2, 2),
        Arguments.of("csv", "\r", 1, 0),
        Arguments.of("json", "", 0, 0),
        Arguments.of("json", "\n// a note\n", 2, 0),
        Arguments.of("json", "{\"t\":1773489600000}{\"t\":1773489600000}\n\n", 2, 1),
        Arguments.of("json", "{\"t\":\n1773489600000}\n", 2, 2));
  }

  @ParameterizedTest
  @MethodSource("oddities")
  void anOddityCountsTheSameInAnyChunk(String format, String oddity, int lines, int bad)
      throws IOException {
    boolean csv = format.equals("csv");
    Path file =
        write(
            csv ? "p,k,t,note\n" : "",
            i -> (i % 10_000 == 9_999 ? oddity : "") + (csv ? csvRow(i, "x") : jsonRow(i)));
    try (Trace trace = TraceReader.read(file, OPTIONS.skippingBadRows())) {
      assertRecords(trace, i -> (csv ? 2L : 1L) + i + (i + 1L) / 10_000 * lines);
      assertThat(trace.skippedRows()).isEqualTo(ROWS / 10_000L * bad);
    }
  }

  @Test
  void aBlankRowIsNoUntimedRecord() throws IOException {
    Path file =
        write(
            "t,n\n",
            i ->
                (i % 500 == 0 ? ",\n" : "") + (START + i) + ",a longer row gives shorter chunks\n");
    try (Trace trace = TraceReader.read(file, ReadOptions.defaults())) {
      assertThat(trace.size()).isEqualTo(ROWS);
    }
  }

  @Test
  void aCutInsideQuotesLosesNothing() throws IOException {
    Path file =
        write(
            "p,k,t,note\n", i -> csvRow(i, i < 350_000 ? "\"x\"" : "\"\n9,k,1773489600000,x\n\""));
    try (Trace trace = TraceReader.read(file, OPTIONS)) {
      assertRecords(trace, i -> 2L + i + 2L * Math.max(0, i - 350_000));
    }
  }

  @Test
  void theFirstFaultIsTheOneThatIsNamed() throws IOException {
    Path file =
        write(
            "p,k,t,note\n",
            i -> i == 390_000 ? "0,k,soon,x\n" : csvRow(i, i == 399_000 ? "\uFFFF" : "x"));
    assertThatThrownBy(() -> TraceReader.read(file, OPTIONS))
        .hasMessageContaining("line 390002: 'soon'");
  }

  @Test
  void theSampleDoesNotDependOnHowTheRowsAreStored() throws IOException {
    Path file = write("p,k,t,note\n", i -> csvRow(i, "x".repeat(i < 300_000 ? 1 : 200)));
    try (Trace trace = TraceReader.read(file, OPTIONS)) {
      assertThat(trace.sample().positions[4096]).isEqualTo(2 * 4096);
    }
  }

  @Test
  void anArchiveThatExpandsWithoutEndIsRefused() throws IOException {
    Path file = folder.resolve("blank.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(("p,k,t,note\n" + csvRow(0, "x").repeat(2000)).getBytes(UTF_8));
      byte[] blanks = (" ".repeat(999) + "\n").repeat(1000).getBytes(UTF_8);
      for (int i = 0; i < 200; i++) {
        out.write(blanks);
      }
    }
    assertThatThrownBy(() -> TraceReader.read(file, OPTIONS))
        .hasMessageContainingAll("limit of 300 times", "unpack it first");
  }

  private static void assertRecords(Trace trace, IntFunction<Long> line) {
    assertThat(trace.size()).isEqualTo(ROWS);
    long[] keys = LongStream.range(0, 7).map(key -> Field.of("k" + key).fingerprint()).toArray();
    int row = 0;
    for (Block block : trace) {
      for (int i = 0; i < block.size; i++, row++) {
        long[] expected = {time(row), partition(row), keys[row % 7], line.apply(row), row};
        long[] found = {
          block.times[i], block.partitions[i], block.keys[i], block.lines[i], block.positions[i]
        };
        if (!Arrays.equals(expected, found)) {
          assertThat(found).as("row " + row).isEqualTo(expected);
        }
      }
    }
  }

  private static long time(int row) {
    return row % 777 == 776 ? NO_TIME : START + row - row % 13;
  }

  /** One begins late. */
  private static int partition(int row) {
    return row % (row < 380_000 ? 3 : 4);
  }

  private static String csvRow(int row, String note) {
    return partition(row)
        + ",k"
        + row % 7
        + ","
        + (time(row) == NO_TIME ? "" : time(row))
        + ","
        + note
        + "\n";
  }

  private static String jsonRow(int row) {
    return "{\"p\":"
        + partition(row)
        + ",\"k\":\"k"
        + row % 7
        + "\",\"t\":"
        + (time(row) == NO_TIME ? "null" : time(row))
        + "}\n";
  }

  private Path write(String header, IntFunction<String> rows) throws IOException {
    Path file = folder.resolve("long");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header);
      for (int i = 0; i < ROWS; i++) {
        out.write(rows.apply(i));
      }
    }
    return file;
  }
}
