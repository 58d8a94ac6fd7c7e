package io.tidemark.reports.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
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
  void aFailureHalfWayRestoresEveryFile() throws IOException {
    publish("1", "a.txt", "index.html");
    Files.createDirectory(target().resolve("z.txt"));
    assertThatThrownBy(() -> publish("2", "a.txt", "b.txt", "index.html", "z.txt"))
        .hasMessageContaining("z.txt is a folder");
    assertThat(contents()).isEqualTo(Map.of("a.txt", "1", "index.html", "1"));
    assertThat(FileList.read(target()).orElseThrow().names())
        .containsExactly("a.txt", "index.html");
  }

  @Test
  void someoneElsesFileOfTheSameNameIsKept() throws IOException {
    Files.writeString(Files.createDirectory(target()).resolve("results.json"), "mine");
    publish("1", "results.json");
    assertThat(contents()).isEqualTo(Map.of("results.json", "1", "results.json.bak", "mine"));
  }

  @Test
  void refusesSomeoneElsesSiteAndAFile() throws IOException {
    Path page = Files.writeString(Files.createDirectory(target()).resolve("index.html"), "mine");
    assertThatThrownBy(() -> publish("1", "index.html")).hasMessageContaining("not Tidemark's");
    assertThatThrownBy(() -> OutputFolder.stage(page, "bench")).hasMessageContaining("is a file");
    assertThat(contents()).isEqualTo(Map.of("index.html", "mine"));
  }

  @Test
  void anEditedListCannotRemoveAFileOutside() throws IOException {
    Path outside = Files.writeString(parent.resolve("outside.txt"), "mine");
    publish("1", "index.html");
    new FileList("bench", List.of("index.html", "../outside.txt", outside.toString()))
        .write(target());
    publish("2", "index.html");
    assertThat(outside).hasContent("mine");
  }

  private Path target() {
    return parent.resolve("out");
  }

  private void abandon() throws IOException {
    try (OutputFolder folder = OutputFolder.stage(target(), "bench")) {
      Files.writeString(folder.staging().resolve("index.html"), "half");
    }
  }

  private void publish(String content, String... names) throws IOException {
    try (OutputFolder folder = OutputFolder.stage(target(), "bench")) {
      for (String name : names) {
        Path file = folder.staging().resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);
      }
      folder.publish();
    }
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> contents = new HashMap<>();
    for (String name : FileList.scan(target(), "").names()) {
      contents.put(name, Files.readString(target().resolve(name)));
    }
    contents.remove(FileList.NAME);
    return contents;
  }
}
