package io.tidemark.flink.example;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example's jar, started in another JVM as docs/flink.md says. */
@Tag("slow")
class ExampleJarIT {
  @RegisterExtension static final EmbeddedCluster FLINK = new EmbeddedCluster();

  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Path JAR = TARGET.resolve("tidemark-flink-example.jar");
  private static final String JOB = "trace.csv --window 1s --max-lateness 250ms --min-advance 0";
  private static final String OPENED_BY_BIN_FLINK = "--add-opens=java.base/java.util=ALL-UNNAMED";
  private static final String[] ANSWER = {
    "records         6", "windows closed  3", "late in Flink   1", "same records    yes"
  };

  @TempDir Path folder;

  private record Outcome(int code, List<String> out, List<String> err) {}

  @BeforeEach
  void writeFiles() throws Exception {
    Files.writeString(folder.resolve("config.yaml"), "parallelism.default: 2");
    Files.writeString(
        folder.resolve("trace.csv"),
        """
        id,time
        first,2026-01-01T00:00:00.100Z
        closes the first window,2026-01-01T00:00:01.250Z
        dropped,2026-01-01T00:00:00.999Z
        untimed,
        opens the third window,2026-01-01T00:00:02.249Z
        late but its window is open,2026-01-01T00:00:01.000Z
        """);
  }

  @Test
  void itRunsOnAnEmbeddedCluster() throws Exception {
    Outcome outcome = java(List.of("-jar", JAR.toString()), JOB);
    assertThat(outcome.out()).as("%s", outcome).contains(ANSWER);
    assertThat(outcome.code()).isZero();
  }

  @Test
  void flinkRunSubmitsItToACluster() throws Exception {
    Files.copy(JAR, folder.resolve("job.jar"));
    // A cluster has its own copies of the libraries that the example shares with Flink.
    String flink =
        Stream.concat(
                Stream.of(TARGET.resolve("flink-lib") + File.separator + "*"),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .filter(jar -> jar.contains("commons-")))
            .collect(Collectors.joining(File.pathSeparator));
    Outcome outcome =
        java(
            List.of(OPENED_BY_BIN_FLINK, "-cp", flink),
            "org.apache.flink.client.cli.CliFrontend run -m %s job.jar %s"
                .formatted(FLINK.restAddress(), JOB));
    assertThat(outcome.out())
        .as("%s", outcome)
        .anyMatch(line -> line.startsWith("Job has been submitted"))
        .contains(ANSWER);
    assertThat(outcome.code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "missing.csv, no such file",
    "trace.csv --window 0, window",
    "trace.csv --max-lateness 5, is no duration"
  })
  void badInputGetsOneLine(String arguments, String cause) throws Exception {
    Outcome outcome = java(List.of("-jar", JAR.toString()), arguments);
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).singleElement().asString().contains(cause);
  }

  private Outcome java(List<String> options, String arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(options);
    command.addAll(List.of(arguments.split(" ", -1)));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("FLINK_CONF_DIR", folder.toString());
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(3, MINUTES)).as("it ends").isTrue();
      return new Outcome(process.exitValue(), Files.readAllLines(out), Files.readAllLines(err));
    } finally {
      process.destroyForcibly();
    }
  }
}
