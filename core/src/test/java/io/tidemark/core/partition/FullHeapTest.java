package io.tidemark.core.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A heap that is really full, in a JVM of its own. A thrown error would prove nothing. */
@Tag("external")
@Tag("slow")
class FullHeapTest {
  @ParameterizedTest
  @CsvSource({"sink, G1, 5, 15", "sink, Serial, 5, 15", "listener, G1, 10, 10"})
  void theProducerIsReleasedAndCloseThrowsWithTheCount(
      String place, String collector, int delivered, int undelivered, @TempDir Path folder)
      throws Exception {
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx16m",
                "-XX:+Use" + collector + "GC",
                "-cp",
                System.getProperty("java.class.path"),
                FullHeapMain.class.getName(),
                place)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("nobody hangs").isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(output)
        .content()
        .contains(
            "released true, delivered " + delivered + ",",
            "CoordinatorException", // Any of the threads may be the first to find the heap full.
            "failed: java.lang.OutOfMemoryError",
            "not delivered: " + undelivered);
  }
}
