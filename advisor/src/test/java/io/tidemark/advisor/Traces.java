package io.tidemark.advisor;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.traces.FileSource;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Reads traces that are written out in a test. */
public final class Traces {
  private Traces() {}

  /** A trace this short needs no closing. */
  public static Trace read(String text, ReadOptions options) throws IOException {
    return TraceReader.read(
        FileSource.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "trace"), options);
  }

  /** Returns options for the column {@code t}, and these, with times in milliseconds. */
  public static ReadOptions columns(String arrival, String partition) {
    return ReadOptions.defaults()
        .withColumns("t", arrival, partition)
        .withSpelling(EpochUnit.MILLISECONDS, null, null);
  }

  static Trace of(long... times) throws IOException {
    String rows =
        Arrays.stream(times)
            .mapToObj(t -> t == NO_TIME ? "null" : "" + t)
            .collect(Collectors.joining("\n"));
    return read("t\n" + rows, columns(null, null));
  }
}
