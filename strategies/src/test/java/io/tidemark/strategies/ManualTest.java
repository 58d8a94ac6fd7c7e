package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.Manual;
import io.tidemark.core.WatermarkManager;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the manual's examples of the library. */
@Tag("external")
class ManualTest {
  @TempDir private Path folder;

  static Stream<String> examples() throws IOException {
    return Stream.of(
            Manual.examples("README.md"),
            Manual.examples("docs/library.md"),
            Manual.examples("docs/strategies.md"))
        .flatMap(List::stream);
  }

  @ParameterizedTest(name = "example {index}")
  @MethodSource("examples")
  @Timeout(60)
  void itRuns(String example) throws Exception {
    String library = home(WatermarkManager.class) + File.pathSeparator + home(Strategies.class);
    // Every other example must do with the library alone.
    boolean arrow = example.contains("org.apache.arrow");
    Manual.run(example, arrow ? System.getProperty("java.class.path") : library, folder);
  }

  @Test
  void aWrongExampleFails() {
    assertThatThrownBy(() -> itRuns("noSuchMethod();")).hasMessageContaining("noSuchMethod");
    assertThatThrownBy(() -> itRuns("assert 1 > 2;")).hasCauseInstanceOf(AssertionError.class);
  }

  private static Path home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
