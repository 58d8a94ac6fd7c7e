package io.tidemark.reports.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Refuses a path that would lead to the wrong place. Java decodes its arguments and the working
 * folder's name by the locale, and puts a stand-in for each byte that the locale does not know.
 */
final class PathConverter {
  private static final String STAND_IN = Character.toString(0xFFFD);

  private PathConverter() {}

  static Path convert(String text) {
    if (text.contains(STAND_IN) && !existsAsSpelt(text.substring(0, endOfLastStandIn(text)))) {
      throw new IllegalArgumentException(unreadable("the name '" + text + "'"));
    }
    Path path = Path.of(text);
    Optional<String> fault = workingFolderFault();
    if (fault.isPresent() && !path.isAbsolute() && !text.equals("-")) {
      throw new IllegalArgumentException(fault.get());
    }
    return path;
  }

  static Optional<String> workingFolderFault() {
    String name = System.getProperty("user.dir");
    return isMisread(name)
        ? Optional.of(unreadable("the name of the working folder, " + name + ","))
        : Optional.empty();
  }

  private static int endOfLastStandIn(String text) {
    int slash = text.indexOf('/', text.lastIndexOf(STAND_IN));
    return slash < 0 ? text.length() : slash;
  }

  private static boolean isMisread(String name) {
    if (!name.contains("?") && !name.contains(STAND_IN)) {
      return false;
    }
    // A folder of the misread name may exist too, so ask the system where it can be asked.
    Path actual = Path.of("/proc/self/cwd");
    try {
      return !existsAsSpelt(name)
          || (Files.exists(actual) && !Files.isSameFile(actual, Path.of(name)));
    } catch (IOException e) {
      return true;
    }
  }

  private static boolean existsAsSpelt(String name) {
    try {
      return Files.exists(Path.of(name));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static String unreadable(String what) {
    String encoding = System.getProperty("native.encoding");
    return what
        + " cannot be read in the locale's encoding, "
        + encoding
        + ("UTF-8".equals(encoding) ? "; rename it" : "; set LC_ALL=C.UTF-8");
  }
}
