package io.tidemark.traces.source;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a source are read. Immutable.
 *
 * <p>The period goes by when a record arrived, so that a late one is not cut off: by the broker's
 * time in a topic, and in a file by the arrival column or else its partition's greatest time so
 * far.
 *
 * @param where all must hold, except that of several equalities on one column any one is enough
 * @param since the period's first moment, or null
 * @param until the first moment after it, or null
 */
public record Selection(List<Condition> where, @Nullable Instant since, @Nullable Instant until) {
  /** Every row. */
  public static final Selection ALL = new Selection(List.of(), null, null);

  /** That a column has this text or, unless {@code equal}, another. A missing value is empty. */
  public record Condition(String column, boolean equal, String value) {}

  /** Throws {@link IllegalArgumentException} if the period is empty. */
  public Selection {
    where = List.copyOf(where);
    if (since != null && until != null && !since.isBefore(until)) {
      throw new IllegalArgumentException("--since " + since + " is not before --until " + until);
    }
  }

  /** Returns whether it sets a start or an end. */
  public boolean hasPeriod() {
    return since != null || until != null;
  }
}
