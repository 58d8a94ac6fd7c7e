package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import java.util.List;

/** How one target writes the condition under which a guard sets a record aside. */
interface GuardSyntax {
  String aheadOfArrival(long millis);

  String behindArrival(long millis);

  /** {@code operator} is a less-than or greater-than sign. */
  String time(String operator, long epochMillis);

  String isOneOf(FieldPath field, List<String> values);

  default String condition(Guard guard) {
    if (guard instanceof Guard.Ahead ahead) {
      return aheadOfArrival(ahead.millis());
    }
    if (guard instanceof Guard.Behind behind) {
      return behindArrival(behind.millis());
    }
    if (guard instanceof Guard.Before before) {
      return time("<", before.time());
    }
    if (guard instanceof Guard.After after) {
      return time(">", after.time());
    }
    Guard.Sender sender = (Guard.Sender) guard;
    return isOneOf(FieldPath.of(sender.column()), sender.values());
  }
}
