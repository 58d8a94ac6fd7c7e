package io.tidemark.reports.output;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The list of the files in a folder that Tidemark wrote. */
record FileList(String kind, List<String> names) {
  /** Not hidden, because CI systems leave hidden files out of what they archive. */
  static final String NAME = "tidemark-files.txt";

  private static final String HEADING = "# Files that Tidemark wrote and may replace: ";

  static Optional<FileList> read(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    List<String> lines = Files.isRegularFile(file) ? Files.readAllLines(file) : List.of();
    if (lines.isEmpty() || !lines.get(0).startsWith(HEADING)) {
      return Optional.empty();
    }
    return Optional.of(
        new FileList(lines.get(0).substring(HEADING.length()), lines.subList(1, lines.size())));
  }

  static FileList scan(Path folder, String kind) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return new FileList(
          kind,
          paths
              .filter(Files::isRegularFile)
              .map(path -> folder.relativize(path).toString().replace(File.separatorChar, '/'))
              .sorted()
              .toList());
    }
  }

  /** Whether the name is that of a file inside the folder. An edited list can name anything. */
  static boolean isPlainFile(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && file.toRealPath().startsWith(folder.toRealPath());
  }

  List<String> withItself() {
    return Stream.concat(Stream.of(NAME), names.stream()).toList();
  }

  void write(Path folder) throws IOException {
    Files.write(
        folder.resolve(NAME), Stream.concat(Stream.of(HEADING + kind), names.stream()).toList());
  }
}
