package io.tidemark.reports.cli;

import java.io.File;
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
    if (text.contains(STAND_IN)) {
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
    return name.contains(STAND_IN) || (name.contains("?") && !new File(name).exists())
        ? Optional.of(unreadable("the name of the working folder, " + name + ","))
        : Optional.empty();
  }

  private static String unreadable(String what) {
    String encoding = System.getProperty("native.encoding");
    return what
        + " cannot be read in the locale's encoding, "
        + encoding
        + ("UTF-8".equals(encoding) ? "; rename it" : "; set LC_ALL=C.UTF-8");
  }
}
