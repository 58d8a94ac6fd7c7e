package io.tidemark.reports.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.tidemark.workloads.replay.TraceReplay;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * The file of {@code --late-out}. It appears whole or not at all, and replaces only its own kind.
 */
final class LateFile implements TraceReplay.LateRecords, Closeable {
  private static final String HEADER = "line,time\n";

  private final Path target;
  private final Path written;
  private final Writer writer;

  private LateFile(Path target, Path written) throws IOException {
    this.target = target;
    this.written = written;
    writer = Files.newBufferedWriter(written);
    writer.write(HEADER);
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
    if (exists && !isEmptyOrOurs(target)) {
      throw new IOException(
          "--late-out " + target + " exists and is no list of late records; choose another file");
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

  private static boolean isEmptyOrOurs(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(HEADER.length()), StandardCharsets.UTF_8);
      return start.isEmpty() || start.equals(HEADER);
    }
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
