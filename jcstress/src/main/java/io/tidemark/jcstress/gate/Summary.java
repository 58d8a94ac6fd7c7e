package io.tidemark.jcstress.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** {@code stress-summary.json}, which the benchmark report shows. */
record Summary(
    int formatVersion,
    String mode,
    Status status,
    String finishedAt,
    String jdk,
    String arch,
    int cores,
    List<String> problems,
    List<Test> tests) {
  private static final int FORMAT_VERSION = 1;

  enum Status {
    PASSED,
    FAILED,
    UNCHECKED;

    @JsonValue
    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Test(
      String name,
      String description,
      boolean control,
      long samples,
      long violations,
      boolean passed) {
    static Test of(Ruling ruling) {
      Check check = ruling.check();
      return new Test(
          check.name(),
          check.info().description(),
          check.control(),
          ruling.samples(),
          ruling.violations(),
          ruling.passed());
    }
  }

  static Summary of(
      Mode mode, int cores, Status status, List<String> problems, List<Ruling> rulings) {
    return new Summary(
        FORMAT_VERSION,
        mode.label(),
        status,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        System.getProperty("java.version"),
        System.getProperty("os.arch"),
        cores,
        problems,
        rulings.stream().map(Test::of).toList());
  }

  void write(Path file) throws IOException {
    Path partial = file.toAbsolutePath().resolveSibling(file.getFileName() + ".partial");
    Files.createDirectories(partial.getParent());
    String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this);
    Files.writeString(partial, json + "\n");
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
