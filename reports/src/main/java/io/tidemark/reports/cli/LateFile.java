package io.tidemark.reports.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.tidemark.workloads.replay.TraceReplay;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * The file of {@code --late-out}. It appears whole or not at all, and never in the input's place.
 */
final class LateFile implements TraceReplay.LateRecords, Closeable {
  private final Path target;
  private final Path written;
  private final Writer writer;

  private LateFile(Path target, Path written) throws IOException {
    this.target = target;
    this.written = written;
    writer = Files.newBufferedWriter(written);
    writer.write("line,time\n");
  }

  static LateFile create(Path target, Path input) throws IOException {
    Path source = input.toString().equals("-") ? Path.of("/dev/stdin") : input;
    boolean exists = Files.exists(target);
    if (exists && Files.exists(source) && Files.isSameFile(source, target)) {
      throw new IOException("--late-out " + target + " is the input; choose another file");
    }
    if (Files.isDirectory(target) || target.toString().equals("-")) {
      throw new IOException("--late-out " + target + " must name a file");
    }
    if (exists && !Files.isRegularFile(target)) {
      return new LateFile(target, target); // A pipe or a device is written to, not replaced.
    }
    Path real = exists ? target.toRealPath() : target.toAbsolutePath();
    Path folder = real.resolveSibling(".");
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(
          "--late-out " + target + ": its folder is missing or cannot be written");
    }
    Path temporary = real.resolveSibling(".tidemark-" + UUID.randomUUID());
    temporary.toFile().deleteOnExit();
    return new LateFile(real, temporary);
  }

  @Override
  public void accept(long line, long time) {
    try {
      writer.write(line + "," + time + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(new IOException(target + ": " + e.getMessage(), e));
    }
  }

  void publish() throws IOException {
    writer.close();
    if (!written.equals(target)) {
      Files.move(written, target, ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      writer.close();
    } finally {
      if (!written.equals(target)) {
        Files.deleteIfExists(written);
      }
    }
  }
}
