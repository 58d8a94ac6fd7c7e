package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path parent;

  @Test
  void replacesOurFilesAndLeavesTheRest() throws IOException {
    publish("1", "index.html", "charts/old.png");
    Files.writeString(target().resolve("charts/mine.png"), "mine");
    publish("2", "index.html", "charts/new.png");
    assertThat(contents())
        .isEqualTo(Map.of("index.html", "2", "charts/new.png", "2", "charts/mine.png", "mine"));
  }

  @Test
  void closingWithoutPublishingChangesNothing() throws IOException {
    abandon();
    assertThat(target()).doesNotExist();
    publish("1", "index.html");
    abandon();
    assertThat(contents()).isEqualTo(Map.of("index.html", "1"));
  }

  @Test
  void aRefusalChangesNoFile() throws IOException {
    publish("1", "a.txt", "index.html");
    Files.createDirectory(target().resolve("z.txt"));
    assertThatThrownBy(() -> publish("2", "a.txt", "b.txt", "index.html", "z.txt"))
        .hasMessageContaining("z.txt is not Tidemark's");
    assertThat(contents()).isEqualTo(Map.of("a.txt", "1", "index.html", "1"));
    assertThat(target().resolve(Output.MARKER)).content().doesNotContain("b.txt");
  }

  @Test
  void someoneElsesFileOfTheSameNameIsKept() throws IOException {
    Files.writeString(Files.createDirectory(target()).resolve("results.json"), "mine");
    assertThatThrownBy(() -> publish("1", "results.json")).hasMessageContaining("not Tidemark's");
    assertThat(contents()).isEqualTo(Map.of("results.json", "mine"));
  }

  @Test
  void refusesSomeoneElsesSiteAndAFile() throws IOException {
    Path page = Files.writeString(Files.createDirectory(target()).resolve("index.html"), "mine");
    assertThatThrownBy(() -> publish("1", "index.html")).hasMessageContaining("not Tidemark's");
    try (Output output = new Output()) {
      assertThatThrownBy(() -> output.folder(page, "bench")).hasMessageContaining("is a file");
    }
    assertThat(contents()).isEqualTo(Map.of("index.html", "mine"));
  }

  @Test
  void anEditedListCannotRemoveAFileOutside() throws IOException {
    Path outside = Files.writeString(parent.resolve("outside.txt"), "mine");
    publish("1", "index.html");
    mark(target(), "index.html", "../outside.txt", outside.toString());
    publish("2", "index.html");
    assertThat(outside).hasContent("mine");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsPermissions() throws IOException {
    Map<String, String> modes =
        Map.of("index.html", "rw-------", "charts/a.png", "r--r-----", Output.MARKER, "rw-rw-rw-");
    publish("1", "index.html", "charts/a.png");
    for (var mode : modes.entrySet()) {
      Files.setPosixFilePermissions(
          target().resolve(mode.getKey()), PosixFilePermissions.fromString(mode.getValue()));
    }
    publish("2", "index.html", "charts/a.png");
    for (var mode : modes.entrySet()) {
      assertThat(Files.getPosixFilePermissions(target().resolve(mode.getKey())))
          .isEqualTo(PosixFilePermissions.fromString(mode.getValue()));
    }
  }

  private static void mark(Path folder, String... names) throws IOException {
    Files.writeString(
        folder.resolve(Output.MARKER),
        "# Files that Tidemark wrote and may replace: bench\n" + String.join("\n", names));
  }

  private static void write(Path folder, String content, String... names) throws IOException {
    for (String name : names) {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, content);
    }
  }

  private Path target() {
    return parent.resolve("out");
  }

  private void abandon() throws IOException {
    try (Output output = new Output()) {
      Files.writeString(output.folder(target(), "bench").resolve("index.html"), "half");
    }
  }

  private void publish(String content, String... names) throws IOException {
    try (Output output = new Output()) {
      write(output.folder(target(), "bench"), content, names);
      output.publish();
    }
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> contents = new HashMap<>();
    try (Stream<Path> files = Files.walk(target())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(target().relativize(file).toString(), Files.readString(file));
      }
    }
    contents.remove(Output.MARKER);
    return contents;
  }
}
