package io.tidemark.reports.snippet;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Names for computed columns. */
final class FreshNames {
  private FreshNames() {}

  /** One that a table is unlikely to have, and that no column of the job has in any case. */
  static String of(String purpose, AdvisedJob job) {
    List<String> taken =
        Stream.of(
                job.columns().time(),
                job.columns().arrival(),
                job.columns().partition(),
                job.columns().key())
            .filter(Objects::nonNull)
            .map(column -> FieldPath.of(column).top())
            .toList();
    String name = "tidemark_" + purpose;
    while (taken.stream().anyMatch(name::equalsIgnoreCase)) {
      name += "_";
    }
    return name;
  }
}
