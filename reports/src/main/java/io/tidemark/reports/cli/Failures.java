package io.tidemark.reports.cli;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Words a failure for the user. */
final class Failures {
  private Failures() {}

  static String usage(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String choices =
        command.subcommands().isEmpty()
            ? ""
            : "; the commands are " + String.join(", ", command.subcommands().keySet());
    return e.getMessage() + choices + " (see " + command.qualifiedName() + " --help)";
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

  private static String reason(FileSystemException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof FileAlreadyExistsException ? "a file is in the way" : "cannot be used";
  }
}
