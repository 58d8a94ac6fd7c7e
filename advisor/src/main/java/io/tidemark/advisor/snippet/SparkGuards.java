package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Guards in Spark SQL, over two expressions for timestamps. */
record SparkGuards(String eventTime, String arrival) implements GuardSyntax {
  @Override
  public String aheadOfArrival(long millis) {
    return "unix_millis(%s) - unix_millis(%s) > %s".formatted(eventTime, arrival, millis);
  }

  @Override
  public String behindArrival(long millis) {
    return "unix_millis(%s) - unix_millis(%s) > %s".formatted(arrival, eventTime, millis);
  }

  @Override
  public String time(String operator, long epochMillis) {
    return "unix_millis(%s) %s %s".formatted(eventTime, operator, epochMillis);
  }

  @Override
  public String isOneOf(FieldPath field, List<String> values) {
    return "COALESCE(CAST(%s AS STRING), '') IN (%s)"
        .formatted(
            SparkSqlText.field(field),
            values.stream().map(SparkSqlText::string).collect(joining(", ")));
  }
}
