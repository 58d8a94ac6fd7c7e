package io.tidemark.reports.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stages a command's files and publishes them all or not at all. One thread uses an instance.
 *
 * <pre>{@code
 * try (OutputFolder folder = OutputFolder.stage(target, "replay")) {
 *   Files.writeString(folder.staging().resolve("index.html"), page);
 *   folder.publish();
 * }
 * }</pre>
 *
 * <p>A list in the folder says which files are ours, and only those are ever replaced or removed.
 * Closing without publishing, or an interrupt from the keyboard, leaves the folder as it was.
 */
public final class OutputFolder implements AutoCloseable {
  private final Path target;
  private final String kind;
  private final boolean created;
  private final Path work;
  private final Thread onExit = new Thread(this::discard, "tidemark-discard-output");
  private boolean holdsOriginals;

  private OutputFolder(Path target, String kind) throws IOException {
    this.target = target;
    this.kind = kind;
    this.created = !Files.exists(target);
    if (created) {
      Files.createDirectories(target);
    }
    // Inside the target, so that publishing only renames, whatever is mounted where.
    this.work = Files.createTempDirectory(target, ".tidemark-staging-");
    Files.createDirectory(staging());
  }

  /**
   * Starts to stage, after checking that the target can take the files, so that a long job fails
   * before it begins.
   *
   * @param kind what the folder holds, such as {@code bench} or {@code replay}; one kind never
   *     replaces another
   */
  public static OutputFolder stage(Path target, String kind) throws IOException {
    if (Files.exists(target) && !Files.isDirectory(target)) {
      throw new IOException(target + " is a file, not a folder");
    }
    Optional<FileList> earlier = FileList.read(target);
    if (earlier.isPresent() && !earlier.get().kind().equals(kind)) {
      throw new IOException(
          target + " holds the output of " + earlier.get().kind() + "; choose another with --out");
    }
    if (earlier.isEmpty() && Files.exists(target.resolve("index.html"))) {
      throw new IOException(
          target + " holds an index.html that is not Tidemark's; choose another folder with --out");
    }
    OutputFolder folder = new OutputFolder(target, kind);
    Runtime.getRuntime().addShutdownHook(folder.onExit);
    return folder;
  }

  /** The folder to write into. It starts empty, and may get folders of its own. */
  public Path staging() {
    return work.resolve("new");
  }

  /**
   * Moves the staged files into the target and removes those of the earlier run. Someone else's
   * file with the name of one of ours is kept beside it, with {@code .bak} added.
   */
  public synchronized void publish() throws IOException {
    FileList staged = FileList.scan(staging(), kind);
    staged.write(staging());
    List<String> ours = FileList.read(target).map(FileList::withItself).orElse(List.of());
    Moves moves = new Moves();
    try {
      for (String name : ours) {
        if (FileList.isPlainFile(target, name)) {
          moves.move(target.resolve(name), work.resolve("old").resolve(name));
        }
      }
      for (String name : staged.withItself()) {
        place(name, moves);
      }
    } catch (IOException e) {
      holdsOriginals = !moves.undo();
      if (holdsOriginals) {
        throw new IOException(e.getMessage() + "; the earlier files are in " + work, e);
      }
      throw e;
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private void place(String name, Moves moves) throws IOException {
    Path from = staging().resolve(name);
    Path to = target.resolve(name);
    if (Files.isDirectory(to)) {
      throw new IOException(to + " is a folder, where a file must go");
    }
    if (Files.exists(to, LinkOption.NOFOLLOW_LINKS)) {
      if (Files.exists(to) && Files.mismatch(from, to) < 0) {
        return;
      }
      Path aside = to;
      while (Files.exists(aside, LinkOption.NOFOLLOW_LINKS)) {
        aside = aside.resolveSibling(aside.getFileName() + ".bak");
      }
      moves.move(to, aside);
    }
    moves.move(from, to);
  }

  private synchronized void discard() {
    if (holdsOriginals) {
      return;
    }
    try (Stream<Path> paths = Files.walk(work)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
      if (created) {
        Files.delete(target);
      }
    } catch (IOException | UncheckedIOException expected) {
      // The target is not empty, or all is gone already. Neither must hide the command's outcome.
    }
  }
}
