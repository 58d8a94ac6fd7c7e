package io.tidemark.reports.cli;

import io.tidemark.core.block.Block;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.traces.FileSource;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** What a result names so that it can be repeated: the version, the command and the trace. */
final class Provenance {
  private Provenance() {}

  static String version() {
    return Objects.requireNonNullElse(
        Provenance.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }

  /** The command as it was typed, but for any login in an address. */
  static String command(CommandSpec spec) {
    List<String> words = new ArrayList<>(List.of("java", "-jar", "tidemark.jar"));
    List<String> typed = spec.commandLine().getParseResult().originalArgs();
    typed.forEach(word -> words.add(word.replaceFirst("(?s)://.*@", "://...@")));
    return forAShell(words);
  }

  static String forAShell(List<String> words) {
    return words.stream()
        .map(
            word -> word.matches("[\\w./:=@%+,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  static RunResult.Trace of(Trace trace, List<? extends Source> sources) throws IOException {
    List<Path> files =
        sources.stream()
            .flatMap(
                source -> source instanceof FileSource own ? own.file().stream() : Stream.empty())
            .filter(Files::isRegularFile)
            .toList();
    MessageDigest digest = sha256();
    for (Path file : files) {
      try (InputStream bytes = new DigestInputStream(Files.newInputStream(file), digest)) {
        bytes.transferTo(OutputStream.nullOutputStream());
      }
    }
    String ofFiles = HexFormat.of().formatHex(digest.digest());
    ByteBuffer bytes = ByteBuffer.allocate(4 * Long.BYTES * Block.CAPACITY);
    for (Block block : trace) {
      for (int i = 0; i < block.size; i++) {
        bytes.putLong(block.times[i]).putLong(block.arrivals[i]);
        bytes.putLong(block.partitions[i]).putLong(block.keys[i]);
      }
      digest.update(bytes.flip());
      bytes.clear();
    }
    return new RunResult.Trace(
        trace.name(),
        trace.size(),
        files.size() == sources.size() ? ofFiles : null,
        HexFormat.of().formatHex(digest.digest()));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
