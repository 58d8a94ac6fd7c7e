package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Reads traces that are written out in a test. */
final class Traces {
  /** 2026-03-14T23:59:55Z. */
  static final long T = 1773532795000L;

  static final ReadOptions AUTO = ReadOptions.defaults();

  private Traces() {}

  static Cursor open(String text, ReadOptions options) throws IOException {
    return new Cursor(
        TraceReader.read(
            FileSource.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "test"), options));
  }

  static List<Long> times(String text) throws IOException {
    return times(text, AUTO);
  }

  static List<Long> times(String text, ReadOptions options) throws IOException {
    return times(new ByteArrayInputStream(text.getBytes(UTF_8)), options);
  }

  static List<Long> times(InputStream bytes, ReadOptions options) throws IOException {
    List<Long> times = new ArrayList<>();
    try (Cursor reader = new Cursor(TraceReader.read(FileSource.of(bytes, "test"), options))) {
      while (reader.next()) {
        times.add(reader.time());
      }
    }
    return times;
  }

  static void assertRefused(String text, ReadOptions options, String... parts) {
    assertRefused(new ByteArrayInputStream(text.getBytes(UTF_8)), options, parts);
  }

  static void assertRefused(InputStream bytes, ReadOptions options, String... parts) {
    assertThatThrownBy(() -> times(bytes, options))
        .isInstanceOf(TraceException.class)
        .hasMessageContainingAll(parts);
  }

  static ReadOptions column(String name) {
    return AUTO.withColumns(name, null, null);
  }

  static ReadOptions format(String format) {
    return AUTO.withSpelling(null, format, null);
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
