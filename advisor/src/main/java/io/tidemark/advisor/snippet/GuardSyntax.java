package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongFunction;

/**
 * How one target writes the condition under which a guard sets a record aside.
 *
 * @param ahead takes the milliseconds by which a time may lead its arrival
 * @param behind takes those by which it may trail
 * @param beyond takes a less-than or greater-than sign, and epoch milliseconds
 */
record GuardSyntax(
    LongFunction<String> ahead,
    LongFunction<String> behind,
    BiFunction<String, Long, String> beyond,
    BiFunction<FieldPath, List<String>, String> isOneOf) {

  /** For two expressions in epoch milliseconds. */
  static GuardSyntax inMillis(
      String time,
      String arrival,
      LongFunction<String> literal,
      BiFunction<FieldPath, List<String>, String> isOneOf) {
    return new GuardSyntax(
        millis -> time + " - " + arrival + " > " + literal.apply(millis),
        millis -> arrival + " - " + time + " > " + literal.apply(millis),
        (sign, millis) -> time + " " + sign + " " + literal.apply(millis),
        isOneOf);
  }

  String condition(Guard guard) {
    if (guard instanceof Guard.Sender sender) {
      return isOneOf.apply(FieldPath.of(sender.column()), sender.values());
    } else if (guard instanceof Guard.Ahead lead) {
      return ahead.apply(lead.millis());
    } else if (guard instanceof Guard.Behind lag) {
      return behind.apply(lag.millis());
    }
    return guard instanceof Guard.Before before
        ? beyond.apply("<", before.time())
        : beyond.apply(">", ((Guard.After) guard).time());
  }
}
