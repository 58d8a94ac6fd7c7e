package io.tidemark.reports.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Renames that can be taken back. */
final class Moves {
  private record Move(Path from, Path to) {}

  private final Deque<Move> done = new ArrayDeque<>();

  void move(Path from, Path to) throws IOException {
    Path parent = to.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    Files.move(from, to);
    done.push(new Move(from, to));
  }

  /** Returns whether every file is back in its place. */
  boolean undo() {
    boolean restored = true;
    for (Move move : done) {
      try {
        Files.move(move.to(), move.from());
      } catch (IOException e) {
        restored = false;
      }
    }
    return restored;
  }
}
