package io.tidemark.jmh.run;

import com.sun.management.OperatingSystemMXBean;
import io.tidemark.jmh.results.RunResult.Environment;
import io.tidemark.strategies.KernelChoice;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds out the machine, JDK and kernel that a run measures on. */
final class Host {
  private Host() {}

  static Environment detect() throws IOException {
    int vectorBits = vectorBitsInAFork();
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new Environment(
        cpuName().orElse("unknown"),
        Runtime.getRuntime().availableProcessors(),
        system.getTotalMemorySize(),
        system.getName() + " " + system.getVersion(),
        system.getArch(),
        Runtime.version().toString(),
        System.getProperty("java.vm.name") + " (" + System.getProperty("java.vm.vendor") + ")",
        vectorBits > 0 ? "vector" : "scalar",
        vectorBits);
  }

  /** Prints the vector width. This JVM lacks the forks' options, so it has to ask one with them. */
  static final class KernelProbe {
    private KernelProbe() {}

    public static void main(String[] args) {
      System.out.println(KernelChoice.AUTO.vectorBits());
    }
  }

  private static int vectorBitsInAFork() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Forks.JVM_OPTIONS);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), KernelProbe.class.getName()));
    String output = outputOf(command);
    return output
        .lines()
        .filter(line -> line.matches("\\d+"))
        .map(Integer::valueOf)
        .findFirst()
        .orElseThrow(() -> new IOException("could not start a JVM to measure in: " + output));
  }

  private static Optional<String> cpuName() {
    try {
      if (System.getProperty("os.name").startsWith("Mac")) {
        return Optional.of(outputOf(List.of("sysctl", "-n", "machdep.cpu.brand_string")));
      }
      return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst();
    } catch (IOException e) {
      return Optional.ofNullable(System.getenv("PROCESSOR_IDENTIFIER"));
    }
  }

  private static String outputOf(List<String> command) throws IOException {
    try (var output =
        new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
      return new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
    }
  }
}
