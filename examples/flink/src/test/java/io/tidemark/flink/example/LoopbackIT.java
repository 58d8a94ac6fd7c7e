package io.tidemark.flink.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Asks the kernel where this JVM listens. Its cluster is made just as the example's is. */
@EnabledOnOs(OS.LINUX)
class LoopbackIT {
  @RegisterExtension static final EmbeddedCluster FLINK = new EmbeddedCluster();

  private static final String LISTENING = "0A";

  // 127.0.0.1, the same within IPv6, and ::1, as a little-endian kernel prints them.
  private static final String LOOPBACK = "((0{16}FFFF0000)?0100007F|0{24}01000000):\\p{XDigit}{4}";

  @Test
  void everyPortIsBoundToLoopback() throws Exception {
    int restPort = Integer.parseInt(FLINK.restAddress().replaceAll(".*:", ""));
    assertThat(listeningAddresses())
        .anyMatch(address -> address.endsWith(":%04X".formatted(restPort)))
        .allMatch(address -> address.matches(LOOPBACK));
  }

  private static List<String> listeningAddresses() throws IOException {
    Set<String> ours = openFiles();
    List<String> addresses = new ArrayList<>();
    for (String table : List.of("tcp", "tcp6")) {
      Path file = Path.of("/proc/self/net", table);
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+", -1);
        if (fields[3].equals(LISTENING) && ours.contains("socket:[" + fields[9] + "]")) {
          addresses.add(fields[1]);
        }
      }
    }
    return addresses;
  }

  private static Set<String> openFiles() throws IOException {
    Set<String> targets = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          targets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException e) {
          // Closed since the listing.
        }
      }
    }
    return targets;
  }
}
