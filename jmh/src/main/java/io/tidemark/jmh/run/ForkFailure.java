package io.tidemark.jmh.run;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds in JMH's log why a fork failed. The exception itself may be of a class only it knows. */
final class ForkFailure {
  private static final Pattern EXCEPTION_CLASS = Pattern.compile("^[\\w.$]+Exception: (?=\\S)");
  private static final Pattern TROUBLE = Pattern.compile("(?i)[^#].*(exception|error|failed).*");

  private ForkFailure() {}

  static Optional<String> causeIn(String log) {
    List<String> lines = log.lines().filter(line -> !line.isBlank()).toList();
    return lineAfterMarker(lines)
        .or(() -> lines.stream().filter(TROUBLE.asMatchPredicate()).findFirst())
        .map(line -> EXCEPTION_CLASS.matcher(line).replaceFirst(""));
  }

  private static Optional<String> lineAfterMarker(List<String> lines) {
    return lines.stream().dropWhile(line -> !line.endsWith("<failure>")).skip(1).findFirst();
  }
}
