package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tidemark.core.WatermarkManager;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the Java blocks of the manual. Each is imports followed by statements. */
@Tag("external")
class DocumentedExamplesTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*;$");

  @TempDir private Path scratch;

  @TestFactory
  Stream<DynamicTest> theLibraryPage() throws IOException {
    List<String> blocks = blocks(ROOT.resolve("docs/library.md"));
    assertThat(blocks).isNotEmpty();
    return blocks.stream().map(this::example);
  }

  @TestFactory
  Stream<DynamicTest> theReadmeButForFlink() throws IOException {
    Path readme = ROOT.resolve("README.md");
    return (Files.exists(readme) ? blocks(readme) : List.<String>of())
        .stream()
            .filter(block -> !block.toLowerCase(Locale.ROOT).contains("flink"))
            .map(this::example);
  }

  @Test
  void aWrongExampleFails() {
    assertThatThrownBy(() -> run("noSuchMethod();")).hasMessageContaining("noSuchMethod");
    assertThatThrownBy(() -> run("assert 1 > 2;")).hasCauseInstanceOf(AssertionError.class);
  }

  private static List<String> blocks(Path page) throws IOException {
    return BLOCK.matcher(Files.readString(page)).results().map(match -> match.group(1)).toList();
  }

  private DynamicTest example(String block) {
    String firstStatement =
        IMPORT.matcher(block).replaceAll("").strip().lines().findFirst().orElseThrow();
    return dynamicTest(
        firstStatement,
        () -> Assertions.assertTimeoutPreemptively(Duration.ofMinutes(1), () -> run(block)));
  }

  private void run(String block) throws Exception {
    StringBuilder source = new StringBuilder();
    IMPORT.matcher(block).results().forEach(line -> source.append(line.group()).append('\n'));
    source.append("public class Example { public static void run() throws Exception {\n");
    source.append(IMPORT.matcher(block).replaceAll("")).append("}}\n");
    Path folder = Files.createTempDirectory(scratch, "example");
    Path file = Files.writeString(folder.resolve("Example.java"), source);

    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    String library = home(WatermarkManager.class) + File.pathSeparator + home(Strategies.class);
    // Every other example must do with the library alone.
    String path =
        block.contains("org.apache.arrow") ? System.getProperty("java.class.path") : library;
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, "-proc:none", "-encoding", "UTF-8", "-cp", path, file.toString());
    assertThat(status).as("%s", messages).isZero();

    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader.setClassAssertionStatus("Example", true);
      loader.loadClass("Example").getMethod("run").invoke(null);
    }
  }

  private static Path home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
