package io.tidemark.reports.cli;

import io.tidemark.core.text.Text;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a failure for the user. */
final class Failures {
  private Failures() {}

  static String usage(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String choices =
        command.subcommands().isEmpty()
            ? ""
            : "; the commands are " + String.join(", ", command.subcommands().keySet());
    // What follows an unknown option may be a password.
    List<String> words =
        e instanceof UnmatchedArgumentException unknown ? unknown.getUnmatched() : List.of();
    String problem =
        words.stream()
            .filter(word -> word.matches("(?s)-.+"))
            .map(word -> word.replaceFirst("(?s)(--[\\w.-]*|-.).*", "$1"))
            .map(option -> "Unknown option: " + Text.quote(option))
            .findFirst()
            .orElse(e.getMessage());
    return problem + choices + " (see " + command.qualifiedName() + " --help)";
  }

  /** The JDK's file exceptions often give only a path, and leave the cause to their class. */
  static String cause(Throwable e) {
    if (e instanceof UncheckedIOException && e.getCause() != null) {
      return cause(e.getCause());
    }
    if (e instanceof FileSystemException file && file.getReason() == null) {
      return file.getFile() + ": " + reason(file);
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  /**
   * Words a failure that lies in how Java was started. Libraries wrap what they catch, so it may be
   * any of the causes.
   */
  static Optional<String> ofTheJvm(Throwable e) {
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      // Parts of JDK 17 cannot start in such a folder, even if every path is absolute.
      if (cause instanceof InvalidPathException && e instanceof LinkageError) {
        return PathConverter.workingFolderFault();
      }
      if (cause instanceof StackOverflowError) {
        return Optional.of("out of stack space; give Java more, as in java -Xss16m -jar ...");
      }
      if (cause instanceof OutOfMemoryError) {
        String what = cause(cause);
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return Optional.of(
            what.contains("heap") || what.contains("GC overhead")
                ? "out of memory in a heap of %s MB; give Java more, as in java -Xmx%sm -jar ..."
                    .formatted(megabytes, 4 * megabytes)
                : "out of memory: " + what);
      }
    }
    return Optional.empty();
  }

  private static String reason(FileSystemException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof FileAlreadyExistsException ? "a file is in the way" : "cannot be used";
  }

  /** Refuses bad usage with this line. */
  static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
