package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.tidemark.reports.table.Csv;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Observer;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.Origins;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldWriter;
import org.jspecify.annotations.Nullable;

/** The file of {@code --late-out} or {@code --dropped-out}. It replaces only its own kind. */
final class RecordList implements Closeable {
  private static final Pattern OWN_START =
      Pattern.compile("(line,time(\n|,lateMillis).*)?", Pattern.DOTALL);
  private static final int START_BYTES = 32;

  private final String option;
  private final boolean wanted;
  private final CsvWriter writer;

  /** Without a target, the records go nowhere. */
  RecordList(String option, @Nullable Path target, Output output, PrintWriter out)
      throws IOException {
    this.option = option;
    wanted = target != null;
    try {
      Writer to = target == null ? Writer.nullWriter() : open(target, output, out);
      writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(to);
    } catch (IOException e) {
      throw unwritten(e);
    }
  }

  /** Starts a list of the late records. */
  Observer ofLate() {
    write(List.of("line", "time"));
    return (block, outcome) -> {
      for (int i = 0; i < block.size && wanted; i++) {
        if (outcome.isLate(i)) {
          write(List.of("" + block.lines[i], "" + block.times[i]));
        }
      }
    };
  }

  /** Starts a list of the dropped records, with how far each was behind the watermark. */
  Observer ofDropped(Trace trace) {
    Origins origins = trace.origins();
    boolean partitioned =
        !origins.names().contains("partition") && !trace.partitionNames().isEmpty();
    List<String> header = new ArrayList<>(List.of("line", "time", "lateMillis"));
    header.addAll(partitioned ? List.of("partition") : List.of());
    header.addAll(origins.names());
    write(header);
    return (block, outcome) -> {
      for (int i = 0; i < block.size && wanted; i++) {
        if (outcome.isDropped(i)) {
          long late =
              outcome.isLate(i) ? Disorder.difference(outcome.lateBelow[i], block.times[i]) : 0;
          List<String> row =
              new ArrayList<>(List.of("" + block.lines[i], "" + block.times[i], "" + late));
          if (partitioned) {
            row.add(trace.partitionNames().get(block.partition(i)));
          }
          row.addAll(origins.of(block.positions[i]));
          write(row.stream().map(Csv::text).toList());
        }
      }
    };
  }

  private static Writer open(Path target, Output output, PrintWriter out) throws IOException {
    if (target.toString().equals("-")) {
      throw new IOException("- must name a file");
    }
    if (target.equals(Path.of("/dev/stdout"))) {
      return CloseShieldWriter.wrap(out);
    }
    // A pipe, a device or a file that the shell has opened cannot be replaced.
    if (target.toString().matches("/dev/(stderr|fd/\\d+)")
        || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target))) {
      return Files.newBufferedWriter(target, APPEND);
    }
    Path staged = output.file(target);
    if (Files.exists(target)) {
      try (InputStream earlier = Files.newInputStream(target)) {
        if (!OWN_START.matcher(new String(earlier.readNBytes(START_BYTES), ISO_8859_1)).matches()) {
          throw new IOException(
              target + " exists and is no list of late records; choose another file");
        }
      }
    }
    return Files.newBufferedWriter(staged);
  }

  private void write(List<String> row) {
    try {
      writer.writeRecord(row);
    } catch (UncheckedIOException e) {
      throw new UncheckedIOException(unwritten(e));
    }
  }

  @Override
  public void close() throws IOException {
    try {
      writer.close();
    } catch (IOException e) {
      throw unwritten(e);
    }
  }

  private IOException unwritten(Exception e) {
    return new IOException(option + " " + Failures.cause(e), e);
  }
}
