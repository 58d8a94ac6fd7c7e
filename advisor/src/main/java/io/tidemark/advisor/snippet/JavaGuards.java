package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.Listing.number;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** Guards in Java, over the variables {@code time} and {@code arrival}. */
record JavaGuards(JavaRecords records, Listing out) implements GuardSyntax {
  @Override
  public String aheadOfArrival(long millis) {
    return "time - arrival > " + number(millis);
  }

  @Override
  public String behindArrival(long millis) {
    return "arrival - time > " + number(millis);
  }

  @Override
  public String time(String operator, long epochMillis) {
    return "time " + operator + " " + number(epochMillis);
  }

  @Override
  public String isOneOf(FieldPath field, List<String> values) {
    out.use("java.util", "List");
    return values.stream().map(out::quote).collect(joining(", ", "List.of(", ")"))
        + ".contains("
        + records.text(field, out)
        + ")";
  }
}
