package io.tidemark.jmh.run;

import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Tells runs apart whose forks must not be pooled: another build, recording or plug-in. */
final class Fingerprint {
  private Fingerprint() {}

  static long of(@Nullable Recording recording, Plugins plugins) throws IOException {
    long fingerprint = ofFiles(System.getProperty("java.class.path"));
    if (recording != null) {
      EventStream stream = recording.stream();
      fingerprint = 31 * fingerprint + Arrays.hashCode(stream.times());
      fingerprint = 31 * fingerprint + Arrays.hashCode(stream.arrivals());
    }
    for (PluginJar jar : plugins.jars()) {
      fingerprint = 31 * fingerprint + jar.sha256().hashCode();
    }
    return fingerprint;
  }

  /** Returns a checksum of the content of every jar and folder on a class path. */
  static long ofFiles(String classPath) throws IOException {
    CRC32 checksum = new CRC32();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (entry.isEmpty() || !Files.exists(Path.of(entry))) {
        continue;
      }
      try (Stream<Path> files = Files.walk(Path.of(entry))) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
            in.transferTo(OutputStream.nullOutputStream());
          }
        }
      }
    }
    return checksum.getValue();
  }
}
