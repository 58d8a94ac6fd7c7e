package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import io.tidemark.core.block.Block;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Observer;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.CloseShieldWriter;
import org.jspecify.annotations.Nullable;

/** The file of {@code --late-out} or {@code --dropped-out}. It replaces only its own kind. */
final class RecordList implements Observer, Closeable {
  private static final String HEADER = "line,time\n";

  /** Tells the records to list. */
  interface Choice {
    boolean test(BlockOutcome outcome, int index);
  }

  private final String option;
  private final Choice choice;
  private final @Nullable Writer writer;

  /** Without a target, the records go nowhere. */
  RecordList(String option, @Nullable Path target, Choice choice, Output output, PrintWriter out)
      throws IOException {
    this.option = option;
    this.choice = choice;
    try {
      writer = target == null ? null : open(target, output, out).append(HEADER);
    } catch (IOException e) {
      throw unwritten(e);
    }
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
        if (!HEADER.startsWith(new String(earlier.readNBytes(HEADER.length()), ISO_8859_1))) {
          throw new IOException(
              target + " exists and is no list of late records; choose another file");
        }
      }
    }
    return Files.newBufferedWriter(staged);
  }

  @Override
  public void observe(Block block, BlockOutcome outcome) {
    try {
      for (int i = 0; i < block.size && writer != null; i++) {
        if (choice.test(outcome, i)) {
          writer.write(block.lines[i] + "," + block.times[i] + "\n");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(unwritten(e));
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException e) {
      throw unwritten(e);
    }
  }

  private IOException unwritten(IOException e) {
    return new IOException(option + " " + Failures.cause(e), e);
  }
}
