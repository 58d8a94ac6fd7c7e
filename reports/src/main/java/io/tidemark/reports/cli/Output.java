package io.tidemark.reports.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files that one command writes. Each is written under a temporary name and moved into place by
 * {@link #publish}, so a failed run changes nothing. None takes the place of an input.
 */
final class Output implements AutoCloseable {
  /** Lists the files of a folder that are ours. Not hidden: CI systems do not archive those. */
  static final String MARKER = "tidemark-files.txt";

  private static final String HEADING = "# Files that Tidemark wrote and may replace: ";
  private static final String PAGE = "index.html";

  private record Folder(Path target, Path staging, String kind) {}

  private final Map<Path, String> roles = new LinkedHashMap<>();
  private final Map<Path, Path> staged = new LinkedHashMap<>();
  private final List<Path> temporary = new ArrayList<>();
  private final List<Path> madeFolders = new ArrayList<>();
  private final Thread onInterrupt = new Thread(this::discard);
  private @Nullable Folder folder;

  Output() {
    protect(Path.of("/dev/stdout"), "where standard output goes");
    protect(Path.of("/dev/stderr"), "where standard error goes");
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Keeps every output off this file. The role ends the sentence "FILE is ...". */
  void protect(Path file, String role) {
    try {
      // Once standard input has been read and closed, its name leads nowhere.
      roles.put(Files.isRegularFile(file) ? file.toRealPath() : file, role);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the file to write in the target's place. */
  synchronized Path file(Path target) throws IOException {
    requireFree(target);
    Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath().normalize();
    if (Files.isDirectory(real) || !Files.isWritable(real.resolveSibling("."))) {
      throw new IOException(target + " must name a file, in a folder that can be written");
    }
    Path file = stagingIn(real.resolveSibling(".")).resolve("new");
    stage(real, file);
    return file;
  }

  /**
   * Returns an empty folder to write in the target's place, after checking that the target can take
   * it, so that a long job fails before it begins.
   *
   * @param kind what the folder holds, such as {@code bench}; one kind never replaces another
   * @param names those of its files that must not be found to be in the way only at the end
   */
  synchronized Path folder(Path target, String kind, String... names) throws IOException {
    if (Files.exists(target) && !Files.isDirectory(target)) {
      throw new IOException(target + " is a file, not a folder");
    }
    Set<Path> ours = ourFiles(target, kind);
    for (String name : Stream.concat(Stream.of(PAGE, MARKER), Stream.of(names)).toList()) {
      requireOurs(target.resolve(name), ours);
    }
    for (Path up = target; up != null && !Files.exists(up); up = up.getParent()) {
      madeFolders.add(up);
    }
    Path home = Files.isDirectory(target) ? target : Files.createDirectories(target);
    folder = new Folder(target, stagingIn(home), kind);
    return folder.staging;
  }

  /** Does all that can be refused, and then moves each file into place. */
  synchronized void publish() throws IOException {
    List<Path> outdated = folder == null ? List.of() : stageFiles(folder);
    for (Map.Entry<Path, Path> file : staged.entrySet()) {
      Path target = file.getKey();
      if (!Files.isDirectory(target.resolveSibling("."))) {
        Files.createDirectories(target.getParent());
      }
      // A move would open a private file to everyone.
      PosixFileAttributeView earlier =
          Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (earlier != null && Files.exists(target)) {
        Files.setPosixFilePermissions(file.getValue(), earlier.readAttributes().permissions());
      }
      Files.move(file.getValue(), target, ATOMIC_MOVE);
    }
    for (Path file : outdated) {
      Files.deleteIfExists(file);
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  /** Returns the files of the earlier run that this one does not write again. */
  private List<Path> stageFiles(Folder folder) throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.walk(folder.staging)) {
      names =
          files
              .filter(Files::isRegularFile)
              .map(file -> folder.staging.relativize(file).toString().replace('\\', '/'))
              .sorted()
              .toList();
    }
    Files.writeString(
        folder.staging.resolve(MARKER),
        HEADING + folder.kind + "\n" + String.join("\n", names) + "\n");
    Set<Path> ours = ourFiles(folder.target, folder.kind);
    // The marker first, so that what a killed run leaves is known to be ours.
    for (String name : Stream.concat(Stream.of(MARKER), names.stream()).toList()) {
      Path file = folder.staging.resolve(name);
      Path target = folder.target.resolve(name);
      // Measurements that are only drawn again never leave their place.
      if (!Files.isRegularFile(target) || Files.mismatch(file, target) >= 0) {
        requireOurs(target, ours);
        stage(target.toAbsolutePath().normalize(), file);
      }
      ours.remove(target);
    }
    for (Path outdated : ours) {
      requireFree(outdated);
    }
    return List.copyOf(ours);
  }

  /** An edited marker can name anything, so only plain files inside the folder count. */
  private static Set<Path> ourFiles(Path target, String kind) throws IOException {
    Path marker = target.resolve(MARKER);
    List<String> lines = Files.isRegularFile(marker) ? Files.readAllLines(marker) : List.of();
    Set<Path> files = new HashSet<>();
    if (lines.isEmpty() || !lines.get(0).startsWith(HEADING)) {
      return files;
    }
    if (!lines.get(0).equals(HEADING + kind)) {
      throw new IOException(
          "%s holds the output of %s; choose another with --out"
              .formatted(target, lines.get(0).substring(HEADING.length())));
    }
    for (String name : Stream.concat(Stream.of(MARKER), lines.stream().skip(1)).toList()) {
      Path file = target.resolve(name);
      if (Files.isRegularFile(file, NOFOLLOW_LINKS)
          && file.toRealPath().startsWith(target.toRealPath())) {
        files.add(file);
      }
    }
    return files;
  }

  private void requireOurs(Path file, Set<Path> ours) throws IOException {
    requireFree(file);
    if (Files.exists(file, NOFOLLOW_LINKS) && !ours.contains(file)) {
      throw new IOException(
          file + " is not Tidemark's; move it, or choose another folder with --out");
    }
  }

  private void requireFree(Path file) throws IOException {
    for (Map.Entry<Path, String> used : roles.entrySet()) {
      if (Files.exists(file)
          && Files.exists(used.getKey())
          && Files.isSameFile(file, used.getKey())) {
        throw new IOException(
            "%s is %s, and this run would write over it; choose another name"
                .formatted(file, used.getValue()));
      }
    }
  }

  private void stage(Path target, Path file) throws IOException {
    for (Path other : staged.keySet()) {
      if (target.startsWith(other)) {
        throw new IOException(other + " is named for two outputs of this run; choose another name");
      }
    }
    staged.put(target, file);
  }

  /** Beside the target, so that publishing only renames, whatever is mounted where. */
  private Path stagingIn(Path home) throws IOException {
    temporary.add(Files.createTempDirectory(home, ".tidemark-"));
    return temporary.get(temporary.size() - 1);
  }

  private synchronized void discard() {
    temporary.forEach(path -> FileUtils.deleteQuietly(path.toFile()));
    madeFolders.forEach(path -> path.toFile().delete()); // Only an empty one goes.
  }
}
