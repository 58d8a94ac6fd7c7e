package io.tidemark.connectors.binary;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.block.Block;
import io.tidemark.traces.FileSource;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The files that {@code make.py} wrote, and short ways to read them. */
final class Samples {
  static final List<Long> TIMES =
      LongStream.of(0, 1250, 700, 4000, 2999, 3000, 9500, 6100, 9500, 12001, 11001, 11000)
          .mapToObj(millis -> 1773532795000L + millis)
          .toList();

  record Read(List<Long> times, List<String> partitions, List<Long> lines) {}

  private Samples() {}

  static Path file(String name) {
    return Path.of("src/test/resources/binary", name);
  }

  static byte[] bytes(String name) throws IOException {
    return Files.readAllBytes(file(name));
  }

  static ReadOptions columns(String time, String partition) {
    return ReadOptions.defaults().withColumns(time, null, partition);
  }

  static Read read(Path file, ReadOptions options) throws IOException {
    return read(TraceReader.read(file, options));
  }

  static Read read(String name, String time, String partition) throws IOException {
    return read(file(name), columns(time, partition));
  }

  static List<Long> times(byte[] content) throws IOException {
    return read(TraceReader.read(
            FileSource.of(new ByteArrayInputStream(content), "piped"), ReadOptions.defaults()))
        .times();
  }

  static Read read(Trace trace) {
    try (trace) {
      Read read = new Read(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      List<String> names = trace.partitionNames();
      for (Block block : trace) {
        for (int i = 0; i < block.size; i++) {
          read.times.add(block.times[i]);
          read.lines.add(block.lines[i]);
          read.partitions.add(names.isEmpty() ? "" : names.get(block.partition(i)));
        }
      }
      return read;
    }
  }

  static void assertRefused(ThrowingCallable reading, String... parts) {
    assertThatThrownBy(reading).isInstanceOf(TraceException.class).hasMessageContainingAll(parts);
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}
