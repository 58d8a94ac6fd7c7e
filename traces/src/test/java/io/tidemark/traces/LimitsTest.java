package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.times;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  /** A start, and then one character for ever. It fails the test if it is read too far. */
  private static InputStream endless(String start, char repeated) {
    byte[] head = start.getBytes(UTF_8);
    return new InputStream() {
      private int position;

      @Override
      public int read() {
        throw new UnsupportedOperationException();
      }

      @Override
      public int read(byte[] buffer, int offset, int length) {
        assertThat(position).isLessThan(5 * TraceLimits.RECORD_CHARS);
        for (int i = 0; i < length; i++, position++) {
          buffer[offset + i] = position < head.length ? head[position] : (byte) repeated;
        }
        return length;
      }
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t,a~$,           | x | 4000000 characters
          t,a~$,1~$,"      | x | 4000000 characters
          t,a~$,1~$        | , | 20000
          {"t":$}~{"t":$}~ | x | 4000000 characters
          [{"t":$,"a":"    | x | 4000000 characters
          [{"t":$,"a":     | [ | 100 levels
          $ a b c~$ a      | x | 4000000 characters
          ts=$ a=b~ts=$ a=" | [ | 4000000 characters
          '#fields t a~$ ' | x | 4000000 characters
          CreateTime:$,    | x | 4000000 characters
          """)
  void anEndlessRecordIsRefusedAtItsLimit(String start, char repeated, String limit) {
    assertRefused(
        endless(start.replace('~', '\n').replace("$", "" + T), repeated), AUTO, "line", limit);
  }

  @Test
  void whatIsJustWithinTheLimitsIsRead() throws IOException {
    String payload = "x".repeat(TraceLimits.RECORD_CHARS - 30);
    assertThat(times("t,a\n" + T + ",\"" + payload + "\"\n" + T + ",b")).containsExactly(T, T);
    assertThat(times(("{\"t\":" + T + ",\"a\":\"" + payload + "\"}\n").repeat(2)))
        .containsExactly(T, T);
    assertThat(times(nested(TraceLimits.NESTING))).containsExactly(T);
    assertRefused(nested(TraceLimits.NESTING + 1), AUTO.skippingBadRows(), "100 levels");
  }

  @Test
  void aLogIsLimitedByItsLinesAndNotByItsRecords() throws IOException {
    String record = "2026-03-14 23:59:55 INFO up\n";
    String trace = ("\tat " + "x".repeat(1000) + "\n").repeat(TraceLimits.RECORD_CHARS / 1000);
    assertThat(times(record + record + trace + record)).containsExactly(T, T, T);
    assertRefused("#fields" + " a".repeat(TraceLimits.COLUMNS + 1), AUTO, "line 1", "20000");
  }

  @Test
  void partitionsAreLimited() throws IOException {
    ReadOptions options = AUTO.withColumns("t", null, "p").skippingBadRows();
    String full =
        IntStream.range(0, TraceLimits.PARTITIONS)
            .mapToObj(p -> p + "," + T)
            .collect(Collectors.joining("\n", "p,t\n", "\n"));
    assertThat(times(full, options)).hasSize(TraceLimits.PARTITIONS);
    assertRefused(full + "more," + T, options, "line 10002", "10000 partitions");
    assertRefused("p,t\n" + "p".repeat(501) + "," + T, options, "line 2", "500 characters");
  }

  private static String nested(int levels) {
    return "{\"a\":".repeat(levels) + T + "}".repeat(levels);
  }
}
